import { join } from "node:path";
import { build, preview } from "vite";
import { withBrowser, withFolder } from "../common/site.mjs";
import { allTimes } from "./timing.mjs";

/** Ten times for one worker and ten for two, in Chromium, with the page's own code for spreading the work. */
export function workerTimes({ record: { manifest, steps }, manifestHash }) {
  return withFolder(async (outDir) => {
    const config = {
      root: join(import.meta.dirname, "page"),
      configFile: false,
      logLevel: "error",
      worker: { format: "es" },
      build: { outDir },
    };
    await build(config);
    const site = await preview({ ...config, preview: { host: "127.0.0.1", port: 0 } });
    try {
      return await withBrowser(async (browser) => {
        const page = await browser.newPage();
        await page.goto(site.resolvedUrls.local[0]);
        const onWorkers = (workers) => () =>
          page.evaluate((job) => globalThis.timeVerifying(job), { workers, manifest, manifestHash, steps });
        return allTimes(10, [onWorkers(1), onWorkers(2)]);
      });
    } finally {
      await site.close();
    }
  });
}
