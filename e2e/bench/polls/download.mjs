import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer, request as forward } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { chromium, expect } from "@playwright/test";
import { loadCore } from "../../../dist/cli/device.js";
import { createPoll, pollLinks } from "../../../dist/client/polls/organise.js";
import { PollSession } from "../../../dist/client/polls/session.js";
import { memoryStore } from "../../../dist/client/store.js";
import { readSettings } from "../../../dist/server/settings.js";
import { startServer } from "../../../dist/server/start.js";
import { findChromium } from "../../../scripts/chromium.mjs";
import { majorityOf } from "./poll.mjs";

const PATIENCE_MS = 30_000;

/** Votes in Chromium, and returns all that it fetched outside the API, with the bytes on the wire. */
export async function voterDownload() {
  const undo = [];
  try {
    const dataDir = await mkdtemp(join(tmpdir(), "tacit-bench-"));
    undo.push(() => rm(dataDir, { recursive: true }));
    const server = await startServer(readSettings({ PORT: "0", DATA_DIR: dataDir, LOG_LEVEL: "error" }));
    undo.push(server.stop);
    const meter = await meterBefore(server.url);
    undo.push(meter.stop);
    const browser = await chromium.launch({ executablePath: findChromium() });
    undo.push(() => browser.close());

    const device = { core: loadCore(), store: memoryStore() };
    const organiser = await PollSession.open(device, await createPoll(device, server.url, majorityOf(5)));
    const [{ link }] = (await pollLinks(organiser)).seats;

    const page = await browser.newPage();
    await page.goto(link.replace(server.url, meter.url));
    await page.getByRole("button", { name: "Yes", exact: true }).click({ timeout: PATIENCE_MS });
    const turnout = async () => (await organiser.sync()).progress.voters.length;
    await expect.poll(turnout, { timeout: PATIENCE_MS }).toBe(1);
    // The page may load more code to show the receipt.
    await expect.poll(meter.quietForMs, { timeout: PATIENCE_MS }).toBeGreaterThan(1000);
    return meter.files;
  } finally {
    for (const step of undo.reverse()) await step();
  }
}

/** A loopback proxy, which unlike the page's own events also sees what a worker fetches. */
async function meterBefore(target) {
  const files = [];
  let lastActivity = performance.now();
  const proxy = createServer((request, response) => {
    const { url: path, method, headers } = request;
    const upstream = forward(target, { path, method, headers }, (answer) => {
      const file = { path, bytes: 0 };
      if (!path.startsWith("/api/")) files.push(file);
      answer.on("data", (chunk) => {
        file.bytes += chunk.length;
        lastActivity = performance.now();
      });
      answer.pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    request.pipe(upstream).on("error", () => response.destroy());
    response.on("close", () => upstream.destroy());
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  return {
    url: `http://127.0.0.1:${proxy.address().port}`,
    files,
    quietForMs: () => performance.now() - lastActivity,
    stop: () => proxy.close().closeAllConnections(),
  };
}
