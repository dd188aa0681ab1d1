import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { workspace } from "../../../scripts/rust.mjs";
import { capture, run } from "../../../scripts/shell.mjs";

/** Builds wasm/native-bench, wholly for speed. What it returns runs it on some lines, and gives those printed. */
export function nativeCore() {
  run("cargo", ["build", "--quiet", "--profile=native", "--locked", "--package=tacit-native-bench"], {
    cwd: workspace,
  });
  const metadata = JSON.parse(capture("cargo", ["metadata", "--no-deps", "--format-version=1"], workspace));
  const program = join(metadata.target_directory, "native", "tacit-native-bench");
  return async (args, lines) => {
    const running = promisify(execFile)(program, args, { maxBuffer: Number.POSITIVE_INFINITY });
    running.child.stdin.end(lines.join("\n"));
    return (await running).stdout.trim().split("\n");
  };
}
