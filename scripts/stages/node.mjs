import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, runTool } from "../shell.mjs";

const SOURCES = ["cli", "client", "server"];
const OUTPUTS = SOURCES.map((folder) => `dist/${folder}`);

export const tacitCommand = join(root, "dist", "cli", "main.js");

/** @type {import("./index.mjs").Stage} */
export const node = {
  title: "Compiling the server and the command line",
  needs: ["wasm"],
  inputs: [...SOURCES, "wasm/pkg", "tsconfig.json", "package.json", "package-lock.json"],
  ignored: /\.test\.ts$|\/testing$/,
  outputs: OUTPUTS,
  build() {
    // tsc would leave the output of deleted sources behind.
    for (const folder of OUTPUTS) rmSync(join(root, folder), { recursive: true, force: true });
    runTool("typescript", "tsc", [], { quietStdout: true });
    chmodSync(tacitCommand, 0o755);
  },
};
