import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "@playwright/test";
import { readSettings } from "../../../dist/server/settings.js";
import { startServer } from "../../../dist/server/start.js";
import { findChromium } from "../../../scripts/chromium.mjs";
import { tacitCommand } from "../../../scripts/stages/node.mjs";

export async function withFolder(work) {
  const folder = await mkdtemp(join(tmpdir(), "tacit-bench-"));
  return work(folder).finally(() => rm(folder, { recursive: true }));
}

/** Gives `work` a real server, with its default settings and an empty embedded database. */
export function withServer(work) {
  return withFolder(async (dataDir) => {
    const server = await startServer(readSettings({ PORT: "0", DATA_DIR: dataDir, LOG_LEVEL: "error" }));
    return work(server).finally(server.stop);
  });
}

/** Gives `work` the address of such a server in a process of its own, which computing here does not hold up. */
export function withServerProcess(work) {
  return withFolder(async (dataDir) => {
    const args = [tacitCommand, "serve", "--json", "--port", "0", "--data", dataDir];
    const server = spawn(process.execPath, args, {
      env: { LOG_LEVEL: "error" },
      stdio: ["ignore", "pipe", "inherit"],
    });
    const exited = once(server, "exit");
    try {
      for await (const line of createInterface(server.stdout)) return await work(JSON.parse(line).url);
      throw new Error("the server did not start");
    } finally {
      server.kill();
      await exited;
    }
  });
}

export async function withBrowser(work) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  return work(browser).finally(() => browser.close());
}
