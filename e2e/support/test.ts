import { type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { Person } from "./person.ts";
import { Server } from "./server.ts";

type Visit = (
  url: string,
  options?: BrowserContextOptions & { prepare?: (page) => unknown },
) => Promise<Person>;

export const test = base.extend<{ visit: Visit }, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await Server.start();
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],

  /** Opens an address in a new browser. Script errors, blocked content and third parties fail the test. */
  visit: async ({ browser, server }, use) => {
    const contexts = [];
    const faults = [];
    await use(async (url, { prepare, ...options } = {}) => {
      const context = await browser.newContext({ baseURL: server.url, locale: "en-GB", ...options });
      contexts.push(context);
      context.on("weberror", (error) => faults.push(error.error().stack));
      context.on(
        "console",
        (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
      );
      context.on(
        "request",
        (request) => /^https?:\/\/(?!localhost:)/.test(request.url()) && faults.push(request.url()),
      );
      const page = await context.newPage();
      await prepare?.(page);
      await page.goto(url);
      return new Person(page);
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export { expect };
