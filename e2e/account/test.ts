import { type Smtp, startSmtp } from "../../tests/support/smtp.ts";
import { Server } from "../support/server.ts";
import { test as base } from "../support/test.ts";

/** The server sends its email to `smtp`. */
export const test = base.extend<object, { smtp: Smtp }>({
  smtp: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const smtp = await startSmtp();
      await use(smtp);
      await smtp.stop();
    },
    { scope: "worker" },
  ],
  server: [
    async ({ smtp }, use) => {
      const server = await Server.start({ SMTP_URL: smtp.url });
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
});
