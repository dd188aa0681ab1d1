import { describe, expect, test, vi } from "vitest";
import { routeUrl } from "../../client/http.ts";
import { publicAddress } from "../../client/polls/links.ts";
import { siteRoute } from "../../server/api/common.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { databases } from "../../server/testing/databases.ts";
import { send } from "../support/http.ts";
import { core, TestPoll } from "../support/polls.ts";
import { everyRow, serverForSuite, serverForTest } from "../support/server.ts";

describe.each(databases)("on $name", (database) => {
  const server = serverForSuite(database);

  test.each([
    ["/", 200],
    ["/poll/anything", 200],
    ["/healthz", 200],
    ["/api/v1/site", 200],
    ["/api/v1/polls/nonsense/record", 404],
    ["/api/v1/polls/%zz/record", 400],
    ["/api/v2/site", 404],
    ["/assets/missing.js", 404],
  ])("%s answers %i, with the security headers", async (path, status) => {
    const response = await fetch(server.url + path);
    const headers = Object.fromEntries(response.headers);
    expect(response.status).toBe(status);
    expect(headers).toMatchObject({
      "referrer-policy": "no-referrer",
      "x-content-type-options": "nosniff",
      "cross-origin-opener-policy": "same-origin",
    });
    expect(headers["content-security-policy"]?.split(";")).toEqual(
      expect.arrayContaining([
        "default-src 'none'",
        "script-src 'self' 'wasm-unsafe-eval'",
        "connect-src 'self'",
        "frame-ancestors 'none'",
      ]),
    );
    for (const name of ["x-powered-by", "set-cookie", "access-control-allow-origin"]) {
      expect(headers).not.toHaveProperty(name);
    }
  });

  test("a record is never cached, and a poll's page is never indexed", async () => {
    const poll = await TestPoll.create(server);
    const record = await fetch(routeUrl(server.url, pollRoutes.record.path, poll.id));
    expect(record.headers.get("cache-control")).toBe("no-store");
    expect((await fetch(poll.link(0))).headers.get("x-robots-tag")).toBe("noindex");
  });

  test("a poll that is deleted while its record is read is unknown, not empty", async () => {
    const poll = await TestPoll.create(server);
    await poll.cast("yes");
    const query = server.db.query;
    using _deleting = vi.spyOn(server.db, "query").mockImplementation(async (text, values) => {
      if (text.includes("FROM parts")) await query("DELETE FROM polls WHERE id = $1", [poll.id]);
      return query(text, values);
    });
    await expect(poll.progress()).rejects.toMatchObject({ code: "unknown-poll" });
  });

  test("a database failure gives no receipt and no detail, and the step can be sent again", async () => {
    const quiet = await serverForTest(await database.create(), { LOG_LEVEL: "silent" });
    const poll = await TestPoll.create(quiet);
    const vote = await poll.build(0);
    await quiet.db.query("ALTER TABLE parts ADD CONSTRAINT disk_full CHECK (false)");
    const before = await everyRow(quiet.db);
    expect(await send(poll.organiser.link, pollRoutes.vote, vote)).toEqual({
      status: 500,
      code: "server-error",
      message: "the server could not complete this; try again",
    });
    expect(await everyRow(quiet.db)).toEqual(before);

    await quiet.db.query("ALTER TABLE parts DROP CONSTRAINT disk_full");
    expect(await send(poll.organiser.link, pollRoutes.vote, vote)).toHaveProperty("receipt");
  });

  test("new polls are limited, whatever address a client claims, and voting goes on", async () => {
    const limited = await serverForTest(await database.create(), { POLLS_PER_HOUR: "1" });
    const poll = await TestPoll.create(limited);
    const before = await everyRow(limited.db);
    const headers = { "X-Forwarded-For": "192.0.2.1" };
    expect(
      await send({ server: limited.url }, pollRoutes.reserve, { poll: await core.newPollId() }, { headers }),
    ).toMatchObject({
      status: 429,
      code: "rate-limited",
      message: expect.stringContaining("1 per hour"),
    });
    expect(await everyRow(limited.db)).toEqual(before);
    await poll.cast("yes");
    expect((await poll.progress()).voters).toEqual([0]);
  });

  test("behind a proxy, each client has its own limit, and links carry the public address", async () => {
    const proxied = await serverForTest(await database.create(), {
      REQUESTS_PER_MINUTE: "2",
      TRUST_PROXY: "1",
      PUBLIC_URL: "https://polls.example.org/",
    });
    const statuses = [];
    for (const client of ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"]) {
      const headers = { "X-Forwarded-For": client };
      statuses.push((await send({ server: proxied.url }, siteRoute, undefined, { headers })).status);
    }
    expect(statuses).toEqual([200, 200, 429, 200]);
    expect(await publicAddress(proxied.url)).toBe("https://polls.example.org");
  });

  test("a port in use is explained, and the database is left free", async () => {
    const location = await database.create();
    const { port } = new URL(server.url);
    await expect(serverForTest(location, { PORT: port })).rejects.toThrow(`Port ${port} is in use`);
    expect((await fetch(`${(await serverForTest(location)).url}/healthz`)).status).toBe(200);
  });
});
