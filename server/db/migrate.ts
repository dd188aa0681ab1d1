import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Logger } from "pino";
import { DbOpenError, type Driver, type ScriptSql } from "./driver.ts";

interface Migration {
  version: number;
  name: string;
}

/** "tacit" in ASCII. Any number would do, as long as every server uses the same one. */
const MIGRATION_LOCK = 0x7461636974;

/** Applies the `NNN_name.sql` files of `folder` that the database lacks: all of them, or none. */
export async function migrate(driver: Driver, folder: string, log: Logger): Promise<void> {
  const known = await listMigrations(folder);
  const applied = await driver.transaction(async (sql) => {
    // A server that starts at the same moment waits here, then finds the work done.
    await sql.query("SELECT pg_advisory_xact_lock($1)", [MIGRATION_LOCK]);
    const done = await appliedVersions(sql);
    refuseUnknown(done, known);
    const pending = known.filter(({ version }) => !done.includes(version));
    for (const migration of pending) await apply(sql, folder, migration);
    return pending.map(({ name }) => name);
  });
  if (applied.length > 0) log.info({ migrations: applied }, "Updated the database schema");
}

async function listMigrations(folder: string): Promise<Migration[]> {
  const names = (await readdir(folder)).filter((name) => name.endsWith(".sql") && !name.startsWith("."));
  const migrations: Migration[] = [];
  for (const name of names.sort()) {
    if (!/^\d{3}_.+\.sql$/.test(name)) {
      throw new DbOpenError(`The migration ${name} must be named like 001_polls.sql.`);
    }
    const version = Number.parseInt(name, 10);
    const previous = migrations.at(-1);
    if (previous?.version === version) {
      throw new DbOpenError(`The migrations ${previous.name} and ${name} have the same number.`);
    }
    migrations.push({ version, name });
  }
  return migrations;
}

async function appliedVersions(sql: ScriptSql): Promise<number[]> {
  await sql.script(`
    CREATE TABLE IF NOT EXISTS schema_migrations (
      version integer PRIMARY KEY,
      name text NOT NULL,
      applied_at timestamptz NOT NULL DEFAULT now()
    )`);
  const rows = await sql.query<{ version: number }>("SELECT version FROM schema_migrations ORDER BY version");
  return rows.map(({ version }) => version);
}

function refuseUnknown(done: number[], known: Migration[]): void {
  const unknown = done.findLast((version) => !known.some((migration) => migration.version === version));
  if (unknown === undefined) return;
  throw new DbOpenError(
    `The database was last used by a newer version of Tacit: it has migration ${unknown}, ` +
      "which this version does not know. Upgrade Tacit, or restore a backup made with this version.",
  );
}

async function apply(sql: ScriptSql, folder: string, { version, name }: Migration): Promise<void> {
  const text = await readFile(join(folder, name), "utf8");
  await sql.script(text).catch((cause: Error) => {
    throw new DbOpenError(`The migration ${name} failed, so the database is unchanged: ${cause.message}`, {
      cause,
    });
  });
  await sql.query("INSERT INTO schema_migrations (version, name) VALUES ($1, $2)", [version, name]);
}
