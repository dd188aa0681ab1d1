import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { call } from "../../client/http.ts";
import { optOutRoute, optOutStateRoute } from "../../server/api/email.ts";
import { Jobs } from "../../server/email/jobs.ts";
import {
  dbForSuite,
  officeForTest,
  queuedJobs,
  routesForTest,
  smtpForTest,
} from "../../server/email/testing/fixtures.ts";
import { letterTo, SITE } from "../../server/email/testing/post-office.ts";
import { databases } from "../../server/testing/databases.ts";

const ANN = "ann@example.org";
const frozen = JSON.parse(
  readFileSync(new URL("../../server/email/samples/email-v1.json", import.meta.url), "utf8"),
);

describe.each(databases)("on $name", (database) => {
  const db = dbForSuite(database);

  async function setUp() {
    const smtp = await smtpForTest();
    const office = await officeForTest(db, { smtpUrl: smtp.url });
    office.compose = async (to) => letterTo(to, { isUnsolicited: true });
    const at = { server: await routesForTest(office) };
    async function statusOf(to: string) {
      await office.queue(db, [to]);
      await expect.poll(() => queuedJobs(db)).toEqual([]);
      return office.reportsFor(to).at(-1)?.status;
    }
    await office.queue(db, [ANN]);
    const message = await smtp.next(ANN);
    const token = /\/opt-out#(\S+)/.exec(message.text)?.[1] ?? "";
    return { smtp, office, at, statusOf, message, token };
  }

  test("an unsolicited letter offers the link, and asking about it changes nothing", async () => {
    const { at, statusOf, message, token } = await setUp();
    expect(message.html).toContain(`href="${SITE}/opt-out#${token}"`);
    expect(message.headers["list-unsubscribe"]).toBe(`<${SITE}/opt-out#${token}>`);
    expect(await call(at, optOutStateRoute, { token })).toEqual({ isOptedOut: false });
    expect(await statusOf(ANN)).toBe("sent");
  });

  test("opting out stops unsolicited letters to that address alone, until it opts back in", async () => {
    const { smtp, office, at, statusOf, token } = await setUp();
    for (const _ of ["once", "again"]) await call(at, optOutRoute, { token, isOptedOut: true });
    expect(await call(at, optOutStateRoute, { token })).toEqual({ isOptedOut: true });
    expect(await statusOf("Ann@Example.ORG")).toBe("opted-out");
    expect(await statusOf("ann+again@example.org")).toBe("opted-out");
    expect(smtp.messages).toHaveLength(1);
    expect(await statusOf("bob@example.org")).toBe("sent");

    const unsolicited = office.compose;
    office.compose = async (to) => letterTo(to);
    expect(await statusOf(ANN)).toBe("sent");

    office.compose = unsolicited;
    await call(at, optOutRoute, { token, isOptedOut: false });
    expect(await statusOf("Ann@Example.ORG")).toBe("sent");
  });

  test("a token that is cut short or changed anywhere is refused", async () => {
    const { at, token } = await setUp();
    const changed = [...token].map(
      (old, n) => token.slice(0, n) + (old === "A" ? "B" : "A") + token.slice(n + 1),
    );
    for (const bad of ["", "1.", token.slice(0, -1), `${token}A`, `${token.slice(0, -1)}é`, ...changed]) {
      await expect(call(at, optOutRoute, { token: bad, isOptedOut: true })).rejects.toMatchObject({
        code: "wrong-link",
      });
    }
    expect(await db.query("SELECT * FROM mail_opt_outs")).toEqual([]);
  });

  test("the frozen token, stored value and job still work", async () => {
    await db.query("UPDATE site SET secret = $1", [Buffer.from(frozen.siteSecret, "hex")]);
    const { office, at, token } = await setUp();
    expect(token).toBe(frozen.optOutToken);
    await call(at, optOutRoute, { token: frozen.optOutToken, isOptedOut: true });
    expect(await db.query("SELECT * FROM mail_opt_outs")).toEqual([
      { recipient: Buffer.from(frozen.recipient, "hex") },
    ]);

    await (await Jobs.open(db)).add(db, [frozen.job], 0);
    await expect.poll(() => office.reportsFor(frozen.address).at(-1)).toEqual({ status: "opted-out" });
    await office.queue(db, [frozen.address], { notBefore: new Date(Date.now() + 3_600_000) });
    await expect.poll(() => queuedJobs(db)).toEqual([frozen.job]);
  });
});
