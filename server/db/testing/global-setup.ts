import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pino } from "pino";
import type { TestProject } from "vitest/node";
import { packageRoot } from "../../paths.ts";
import { openDriver } from "../open.ts";
import { findPostgresBinaries } from "./postgres-binaries.ts";
import { startPostgres } from "./postgres-server.ts";

declare module "vitest" {
  interface ProvidedContext {
    /** A folder that is deleted after the run. */
    scratch: string;
    /** An empty PGlite database, to copy. */
    embeddedTemplate: string;
    /** Absent where PostgreSQL is not installed. */
    postgres: { url: string; binaries: string } | undefined;
  }
}

export default async function setup(project: TestProject): Promise<() => void> {
  const binaries = findPostgresBinaries();
  if (!binaries) reportMissingPostgres();
  project.provide("embeddedTemplate", await embeddedTemplate());

  const server = binaries ? await startPostgres(binaries) : undefined;
  project.provide("postgres", binaries && server ? { url: server.url, binaries } : undefined);

  const scratch = mkdtempSync(join(tmpdir(), "tacit-test-"));
  project.provide("scratch", scratch);
  return () => {
    server?.remove();
    rmSync(scratch, { recursive: true, force: true });
  };
}

function reportMissingPostgres(): void {
  const problem =
    "PostgreSQL's server programs (initdb, pg_ctl, postgres) were not found. " +
    "Install them with `apt-get install postgresql` or `brew install postgresql`.";
  if (process.env.CI === "true") throw new Error(problem);
  console.warn(`${problem}\nSkipping the tests on PostgreSQL; those on the embedded database still run.`);
}

/** Creating a database takes seconds and copying one does not, so one is kept between runs. */
async function embeddedTemplate(): Promise<string> {
  const { dependencies } = JSON.parse(readFileSync(join(packageRoot, "package.json"), "utf8"));
  const dataDir = join(
    packageRoot,
    "node_modules",
    ".cache",
    "tacit",
    `pglite-${dependencies["@electric-sql/pglite"]}`,
  );
  const template = join(dataDir, "db");
  if (!existsSync(template)) {
    const driver = await openDriver({ dataDir, log: pino({ enabled: false }) });
    await driver.close();
  }
  return template;
}
