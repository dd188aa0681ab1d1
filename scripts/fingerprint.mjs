import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

/**
 * A hash of the names and contents of files and folders. Modification times would not do:
 * switching branches changes them for nothing, and deleting a file changes none.
 * @param {string} base
 * @param {string[]} paths Relative to `base`. A missing one counts as empty.
 * @param {RegExp} [ignored] Tested against relative paths, written with forward slashes.
 */
export function fingerprint(base, paths, ignored) {
  const hash = createHash("sha256");
  /** @param {string} path */
  const visit = (path) => {
    if (ignored?.test(path)) return;
    const absolute = join(base, path);
    const stats = statSync(absolute, { throwIfNoEntry: false });
    if (stats?.isDirectory()) {
      for (const name of readdirSync(absolute).sort()) visit(`${path}/${name}`);
    } else if (stats) {
      hash.update(`${path}\0${stats.size}\0`).update(readFileSync(absolute));
    }
  };
  for (const path of paths) visit(path);
  return hash.digest("hex");
}
