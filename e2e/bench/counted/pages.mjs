import { execFile } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { withBrowser } from "../common/site.mjs";

const PATIENCE_MS = 300_000;
const SAMPLE_MS = 100;

/** A page, and `take`, which gives what it has fetched from the poll since that was last called. */
async function meteredPage(browser) {
  const page = await browser.newPage();
  page.setDefaultTimeout(PATIENCE_MS);
  let answers = [];
  page.on("response", (response) => {
    const isData = response.request().method() === "GET" && /\/(record|ballots)\?/.test(response.url());
    if (isData) answers.push(Promise.all([response.json(), response.request().sizes()]));
  });
  async function take() {
    const taken = answers;
    answers = [];
    const fetched = { bytes: 0, stubs: 0, ballots: 0 };
    for (const [{ parts, ballots = [] }, { responseBodySize }] of await Promise.all(taken)) {
      fetched.bytes += responseBodySize;
      fetched.stubs += parts?.steps.length ?? 0;
      fetched.ballots += ballots.length;
    }
    return fetched;
  }
  return { page, take };
}

/** The last seat votes, leaves, and may come back while `work` runs. */
export function withVoter({ last }, work) {
  return withBrowser(async (browser) => {
    const { page, take } = await meteredPage(browser);
    const opened = performance.now();
    await page.goto(last.link);
    const castButton = page.getByRole("button", { name: "Cast my vote" });
    await castButton.waitFor();
    const openingMs = performance.now() - opened;
    for (const name of last.picks) await page.getByRole("checkbox", { name }).check();

    const before = page.waitForRequest((request) => request.method() === "POST").then(take);
    const clicked = performance.now();
    await castButton.click();
    await page.getByText("Your vote is in").waitFor();
    const cast = { before: await before, openingMs, castingMs: performance.now() - clicked };
    await page.getByText(/have voted/).waitFor();
    await take();
    await page.goto("about:blank");

    async function comeBack() {
      await page.goto(last.link);
      await page.getByText("Your receipt matches the record").waitFor();
      return take();
    }
    return work({ cast, comeBack });
  });
}

/** The organiser, who is the closer, closes the poll. Checking lasts from asking for ballots to sending the share. */
export function closeInBrowser({ organiserLink }) {
  return withBrowser(async (browser) => {
    const { page, take } = await meteredPage(browser);
    const memory = watchMemory(await browser.newBrowserCDPSession());
    await page.goto(organiserLink);
    await page.getByRole("button", { name: "Close the poll" }).click();
    await page.evaluate(() => {
      globalThis.barValues = new Set();
      const note = () =>
        globalThis.barValues.add(document.querySelector('progress[aria-label^="Checking"]')?.value);
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true, attributes: true });
    });
    await take();

    const timeOf = (path) =>
      page.waitForRequest((request) => request.url().includes(path)).then(() => performance.now());
    const [began, shared] = [timeOf("/ballots?"), timeOf("/shares")];
    await page.getByRole("button", { name: "Close and open the outcome" }).click();
    const checkingMs = (await shared) - (await began);
    await page.getByRole("button", { name: "Download CSV" }).waitFor();
    const barValues = await page.evaluate(
      () => [...globalThis.barValues].filter((value) => value >= 0).length,
    );
    return { ...(await take()), checkingMs, barValues, peakBytes: await memory.stop() };
  });
}

/** Samples the resident memory of the largest renderer, which holds the page and its workers. */
function watchMemory(devtools) {
  let isWatching = true;
  async function peak() {
    let kilobytes = 0;
    while (isWatching) {
      const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
      const renderers = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
      const { stdout } = await promisify(execFile)("ps", ["-o", "rss=", "-p", renderers.join()]);
      kilobytes = Math.max(kilobytes, ...stdout.trim().split(/\s+/).map(Number));
      await sleep(SAMPLE_MS);
    }
    return kilobytes * 1024;
  }
  const watching = peak();
  return {
    stop() {
      isWatching = false;
      return watching;
    },
  };
}
