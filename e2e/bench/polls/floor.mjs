import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { workspace } from "../../../scripts/rust.mjs";
import { capture, run } from "../../../scripts/shell.mjs";

const TARGET = "wasm32-unknown-unknown";

/** Builds wasm/floor, in the core's own profile, and returns the job to time for so many points. */
export async function floorFor(points) {
  const cargo = (...args) => run("cargo", args, { cwd: workspace, quietStdout: true });
  const metadata = JSON.parse(capture("cargo", ["metadata", "--no-deps", "--format-version=1"], workspace));
  const built = join(metadata.target_directory, TARGET, "release", "tacit_floor_wasm.wasm");
  const output = join(metadata.target_directory, "floor");
  cargo("build", "--quiet", "--release", "--locked", `--target=${TARGET}`, "--package=tacit-floor-wasm");
  const profile = "--config=profile.dev.debug=false";
  cargo("run", "--quiet", "--locked", profile, "--package=tacit-bindgen", "--", built, "floor", output);

  const { Floor, initSync } = await import(pathToFileURL(join(output, "floor.js")));
  initSync({ module: readFileSync(join(output, "floor_bg.wasm")) });
  const floor = new Floor(points);
  return () => floor.run();
}
