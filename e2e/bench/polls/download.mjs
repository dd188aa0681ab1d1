import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { expect } from "@playwright/test";
import { loadCore } from "../../../dist/cli/device.js";
import { createPoll, pollLinks } from "../../../dist/client/polls/organise.js";
import { PollSession } from "../../../dist/client/polls/session.js";
import { memoryStore } from "../../../dist/client/store.js";
import { withBrowser, withServer } from "../common/site.mjs";
import { majorityOf } from "./poll.mjs";

const PATIENCE_MS = 30_000;

/** Votes in Chromium, and returns all that it fetched outside the API, with the bytes on the wire. */
export function voterDownload() {
  return withServer(async (server) => {
    const meter = await meterBefore(server.url);
    return withBrowser((browser) => voteThrough(meter, server.url, browser)).finally(meter.stop);
  });
}

async function voteThrough(meter, server, browser) {
  const device = { core: loadCore(), store: memoryStore() };
  const organiser = await PollSession.open(device, await createPoll(device, server, majorityOf(5)));
  const [{ link }] = (await pollLinks(organiser)).seats;

  const page = await browser.newPage();
  await page.goto(link.replace(server, meter.url));
  await page.getByRole("button", { name: "Yes", exact: true }).click({ timeout: PATIENCE_MS });
  const turnout = async () => (await organiser.sync()).progress.voters.length;
  await expect.poll(turnout, { timeout: PATIENCE_MS }).toBe(1);
  // The page may load more code to show the receipt.
  await expect.poll(meter.quietForMs, { timeout: PATIENCE_MS }).toBeGreaterThan(1000);
  return meter.files;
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
