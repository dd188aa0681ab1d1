import { readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { ensureRust, requirePinnedCompiler, workspace } from "../rust.mjs";
import { capture, isFile, run } from "../shell.mjs";

const TARGET = "wasm32-unknown-unknown";

/** @typedef {{ target_directory: string, packages: { source: string | null, manifest_path: string }[] }} Metadata */

/** @type {import("./index.mjs").Stage} */
export const wasm = {
  title: "Compiling the Rust core to WebAssembly (a few minutes the first time)",
  needs: [],
  inputs: ["wasm", "rust-toolchain.toml"],
  ignored: /^wasm\/(target|pkg|fuzz|harness)$|\/(tests|benches|proptest-regressions)$/,
  outputs: ["wasm/pkg"],
  build() {
    ensureRust();
    requirePinnedCompiler();
    const bindings = join(workspace, "bindings");
    const names = readdirSync(bindings).filter((name) => isFile(join(bindings, name, "Cargo.toml")));
    /** @type {Metadata} */
    const metadata = JSON.parse(
      capture(
        "cargo",
        ["metadata", "--locked", "--format-version=1", `--filter-platform=${TARGET}`],
        workspace,
      ),
    );
    const env = buildEnvironment(metadata);
    // One at a time, so that no module grows by the features another one turns on.
    for (const name of names) {
      cargo(["build", "--release", "--locked", `--target=${TARGET}`, `--package=tacit-${name}-wasm`], env);
    }

    const output = join(workspace, "pkg");
    rmSync(output, { recursive: true, force: true });
    for (const name of names) {
      const file = `tacit_${name.replaceAll("-", "_")}_wasm.wasm`;
      const module = join(metadata.target_directory, TARGET, "release", file);
      // The generator runs for a moment only, so the profile that compiles soonest wins.
      const profile = "--config=profile.dev.debug=false";
      const list = join(bindings, name, "left-out.json");
      const leftOut = isFile(list) ? JSON.parse(readFileSync(list, "utf8")) : [];
      cargo(["run", "--locked", profile, "--package=tacit-bindgen", "--", module, name, output, ...leftOut]);
    }
  },
};

/**
 * @param {string[]} args
 * @param {NodeJS.ProcessEnv} [env]
 */
function cargo(args, env) {
  run("cargo", args, { cwd: workspace, env, quietStdout: true });
}

/**
 * Leaves out whatever in the caller's environment would change the compiled bytes.
 * @param {Metadata} metadata
 * @returns {NodeJS.ProcessEnv}
 */
function buildEnvironment(metadata) {
  const overrides = Object.keys(process.env).filter((name) =>
    /^(CARGO_PROFILE_|RUSTC_BOOTSTRAP$)/.test(name),
  );
  return {
    ...Object.fromEntries(overrides.map((name) => [name, undefined])),
    CARGO_INCREMENTAL: "0",
    // Cargo then ignores RUSTFLAGS, and the flags in its own settings.
    CARGO_ENCODED_RUSTFLAGS: pathRemappings(metadata).join("\x1f"),
  };
}

/**
 * Panic messages name source files. These flags make the names the same on every machine.
 * @param {Metadata} metadata
 */
function pathRemappings({ packages }) {
  const downloaded = packages.filter(({ source }) => source !== null);
  const registries = new Set(downloaded.map((crate) => dirname(dirname(crate.manifest_path))));
  const standardLibrary = join(capture("rustc", ["--print=sysroot"]), "lib", "rustlib", "src", "rust");
  const commit = capture("rustc", ["-vV"]).match(/commit-hash: (\w+)/)?.[1];
  return [
    `${workspace}=/tacit`,
    ...[...registries].sort().map((folder) => `${folder}=/crates`),
    // The name the standard library has where the rust-src component is not installed.
    `${standardLibrary}=/rustc/${commit}`,
  ].map((mapping) => `--remap-path-prefix=${mapping}`);
}
