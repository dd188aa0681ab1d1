import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { readSettings } from "../../../dist/server/settings.js";
import { startServer } from "../../../dist/server/start.js";
import { findChromium } from "../../../scripts/chromium.mjs";

/** Gives `work` a real server, with its default settings and an empty embedded database. */
export async function withServer(work) {
  const dataDir = await mkdtemp(join(tmpdir(), "tacit-bench-"));
  let server;
  try {
    server = await startServer(readSettings({ PORT: "0", DATA_DIR: dataDir, LOG_LEVEL: "error" }));
    return await work(server);
  } finally {
    await server?.stop();
    await rm(dataDir, { recursive: true });
  }
}

export async function withBrowser(work) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  try {
    return await work(browser);
  } finally {
    await browser.close();
  }
}
