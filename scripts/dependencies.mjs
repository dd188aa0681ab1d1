import { join } from "node:path";
import { Failure, isFile, progress, readJson, root, run } from "./shell.mjs";

/** Installs the npm packages, unless node_modules already matches the lockfile. */
export function ensureDependencies() {
  if (matchesLockfile(root)) return;
  const npm = process.env.npm_execpath;
  if (!npm) throw new Failure("The npm packages are not installed. Run `npm ci` first.");
  progress("Installing npm packages");
  // Scripts are off because `prepare` would start this build again. The last three flags undo
  // settings inherited from an outer command, such as `npm pack --dry-run`.
  const flags = [
    "--ignore-scripts",
    "--no-audit",
    "--no-fund",
    "--include=dev",
    "--no-dry-run",
    "--no-global",
  ];
  run(process.execPath, [npm, "ci", ...flags], { quietStdout: true });
}

/** @param {string} project */
export function matchesLockfile(project) {
  /** @type {Record<string, { version: string, optional?: boolean }>} */
  const packages = readJson(join(project, "package-lock.json")).packages;
  return Object.entries(packages).every(([folder, { version, optional }]) => {
    if (folder === "") return true;
    const manifest = join(project, folder, "package.json");
    // Most optional packages are binaries for other systems.
    return isFile(manifest) ? readJson(manifest).version === version : optional === true;
  });
}
