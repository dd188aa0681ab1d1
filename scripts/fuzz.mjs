// npm run fuzz [-- SECONDS [TARGET...]]
import { spawnSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { ensureRust, workspace } from "./rust.mjs";
import { Failure, findOnPath, main, progress, run, runEach } from "./shell.mjs";

const folder = join(workspace, "fuzz");
// A sanitizer needs a nightly compiler, and our crates have no unsafe code for it to watch.
const options = ["--sanitizer=none", `--fuzz-dir=${folder}`, "inputs"];

main(([seconds = "30", ...wanted]) => {
  if (!/^[1-9]\d{0,6}$/.test(seconds))
    throw new Failure(`Give the seconds for each target as a whole number, not "${seconds}".`);
  const files = readdirSync(join(workspace, "harness", "src", "targets")).sort();
  const known = files.filter((file) => file !== "mod.rs").map((file) => basename(file, ".rs"));
  const unknown = wanted.find((target) => !known.includes(target));
  if (unknown !== undefined)
    throw new Failure(`There is no target "${unknown}". Choose from: ${known.join(", ")}.`);

  ensureRust();
  ensureCargoFuzz();
  progress("Compiling the fuzzer (a few minutes the first time)");
  // So that it runs the versions that are shipped.
  copyFileSync(join(workspace, "Cargo.lock"), join(folder, "Cargo.lock"));
  run("cargo", ["fuzz", "build", ...options], { cwd: workspace });
  const targets = wanted.length > 0 ? wanted : known;
  runEach(Object.fromEntries(targets.map((target) => [target, () => fuzz(target, seconds)])));
});

function ensureCargoFuzz() {
  if (process.platform !== "win32" && !findOnPath("c++"))
    throw new Failure("libFuzzer needs a C++ compiler, and there is no `c++` on PATH.");
  if (spawnSync("cargo", ["fuzz", "--version"], { cwd: workspace }).status === 0) return;
  progress("Installing cargo-fuzz");
  run("cargo", ["install", "cargo-fuzz", "--version=0.13.2", "--locked", "--debug"], { cwd: workspace });
}

/**
 * @param {string} target
 * @param {string} seconds
 */
function fuzz(target, seconds) {
  const corpus = join(folder, "corpus", target);
  mkdirSync(corpus, { recursive: true });
  const flags = [
    `-max_total_time=${seconds}`,
    "-timeout=60",
    "-len_control=0",
    "-entropic_scale_per_exec_time=1",
    `-artifact_prefix=${join(folder, "artifacts", "inputs", `${target}-`)}`,
  ];
  run("cargo", ["fuzz", "run", ...options, corpus, "--", ...flags], {
    cwd: workspace,
    env: { FUZZ_TARGET: target, FUZZ_CORPUS: corpus },
  });
}
