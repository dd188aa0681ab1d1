// What every script needs: running programs, reporting progress and failing readably.
import { spawnSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A failure whose message says it all, so it is shown without a stack trace. */
export class Failure extends Error {}

/** @typedef {{ cwd?: string, env?: NodeJS.ProcessEnv, quietStdout?: boolean }} RunOptions */

/** @param {string} message */
export function progress(message) {
  console.error(`==> ${message}`);
}

/**
 * Runs a program to its end. `quietStdout` sends its output to standard error instead,
 * which keeps a build from spoiling the output of `npm pack --json` or `npm start`.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function run(program, args, { cwd = root, env, quietStdout = false } = {}) {
  const result = spawnSync(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ["inherit", quietStdout ? process.stderr : "inherit", "inherit"],
  });
  requireSuccess(result, [program, ...args]);
}

/**
 * Runs a program and returns what it printed.
 * @param {string} program
 * @param {string[]} args
 * @param {string} [cwd]
 */
export function capture(program, args, cwd = root) {
  const result = spawnSync(program, args, {
    cwd,
    encoding: "utf8",
    maxBuffer: Number.POSITIVE_INFINITY,
    stdio: ["ignore", "pipe", "inherit"],
  });
  requireSuccess(result, [program, ...args]);
  return result.stdout.trim();
}

/**
 * Runs a command of an installed package, bypassing the shell wrappers that differ between systems.
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runTool(packageName, command, args, options) {
  const folder = join(root, "node_modules", packageName);
  run(
    process.execPath,
    [join(folder, readJson(join(folder, "package.json")).bin[command]), ...args],
    options,
  );
}

/**
 * Runs every job, even after one has failed, so that a single run shows all that is wrong.
 * @param {Record<string, () => void>} jobs
 */
export function runEach(jobs) {
  const failed = [];
  for (const [name, job] of Object.entries(jobs)) {
    progress(name);
    try {
      job();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`Failed: ${failed.join("; ")}`);
}

/**
 * @param {string} name
 * @returns {string | undefined}
 */
export function findOnPath(name) {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return folders.map((folder) => join(folder, file)).find(isFile);
}

/** @param {string} path */
export function isFile(path) {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string} path */
export function readJson(path) {
  return JSON.parse(readFileSync(path, "utf8"));
}

/**
 * The entry point of a script.
 * @param {(args: string[]) => void | Promise<void>} script
 */
export async function main(script) {
  try {
    requireRecentNode();
    await script(process.argv.slice(2));
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}

function requireRecentNode() {
  const oldest = readJson(join(root, "package.json")).engines.node.replace(">=", "");
  if (process.versions.node.localeCompare(oldest, "en", { numeric: true }) < 0) {
    throw new Failure(
      `Tacit needs Node ${oldest} or later, and this is ${process.versions.node}. Get it from https://nodejs.org.`,
    );
  }
}

/**
 * @param {import("node:child_process").SpawnSyncReturns<unknown>} result
 * @param {string[]} command
 */
function requireSuccess({ error, signal, status }, command) {
  if (status === 0) return;
  throw new Failure(`Failed (${error?.message ?? signal ?? `exit code ${status}`}): ${command.join(" ")}`);
}
