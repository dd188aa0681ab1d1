import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { capture, Failure, findOnPath, progress, root, run } from "./shell.mjs";

export const workspace = join(root, "wasm");

/**
 * `cargo test` for the crates that have Rust tests. With the rest, it would also optimise everything that talks to
 * JavaScript, which takes minutes.
 * @param {string[]} args
 */
export function cargoTest(args) {
  const untested = ["tacit-*-wasm", "tacit-bindgen", "tacit-boundary", "tacit-native-bench", "tacit-scrub"];
  const crates = ["--workspace", ...untested.map((name) => `--exclude=${name}`)];
  run("cargo", ["test", "--locked", ...crates, ...args], { cwd: workspace });
}

/** Makes sure that cargo can run, with everything rust-toolchain.toml asks for. */
export function ensureRust() {
  if (!findOnPath("rustup")) {
    throw new Failure(
      "Building Tacit needs rustup, the Rust installer. Get it from https://rustup.rs, then open a new terminal.",
    );
  }
  requireLinker();

  const [channel = ""] = toolchainSetting("channel");
  const targets = toolchainSetting("targets");
  const components = toolchainSetting("components");
  const installed = installedComponents(channel);
  const wanted = [...components, ...targets.map((target) => `rust-std-${target}`)];
  if (wanted.every((name) => installed.some((component) => component.startsWith(name)))) return;

  // rustup would do this by itself, but not with RUSTUP_AUTO_INSTALL=0.
  progress(`Installing Rust ${channel}`);
  const parts = [`--target=${targets.join(",")}`, `--component=${components.join(",")}`];
  run("rustup", ["toolchain", "install", channel, "--profile=minimal", "--no-self-update", ...parts], {
    quietStdout: true,
  });
}

/** Another compiler would make a module that works, but that nobody could reproduce. */
export function requirePinnedCompiler() {
  const [channel] = toolchainSetting("channel");
  const [, found] = capture("rustc", ["--version"], workspace).split(" ");
  if (found === channel) return;
  throw new Failure(
    `Tacit is built with Rust ${channel}, and this is ${found}. Unset RUSTUP_TOOLCHAIN, remove any \`rustup override\`, and put rustup's folder first on PATH.`,
  );
}

/** Macros and build scripts are native programs, so even a wasm build links with the system's tools. */
function requireLinker() {
  // On Windows, rustup's own installer sets up the linker, and not on PATH.
  if (process.platform === "win32" || findOnPath("cc")) return;
  const remedy =
    process.platform === "darwin"
      ? "Run `xcode-select --install`."
      : "Install gcc: on Debian or Ubuntu, `sudo apt-get install build-essential`.";
  throw new Failure(`Rust needs a C linker, and there is no \`cc\` on PATH. ${remedy}`);
}

/**
 * The quoted values on one line of rust-toolchain.toml.
 * @param {string} key
 */
function toolchainSetting(key) {
  const lines = readFileSync(join(root, "rust-toolchain.toml"), "utf8").split("\n");
  const line = lines.find((candidate) => candidate.startsWith(`${key} =`)) ?? "";
  return (line.match(/"[^"]+"/g) ?? []).map((quoted) => quoted.slice(1, -1));
}

/**
 * Empty when the toolchain itself is missing.
 * @param {string} channel
 */
function installedComponents(channel) {
  const args = ["component", "list", "--installed", "--toolchain", channel];
  return spawnSync("rustup", args, { encoding: "utf8" }).stdout.split("\n");
}
