import { beforeAll, describe, expect, test } from "vitest";
import type { Vote } from "#wasm/poll.js";
import { nowInSeconds } from "../../client/core.ts";
import { call, routeUrl } from "../../client/http.ts";
import { closePoll } from "../../client/polls/close.ts";
import { cancelPoll, extendPoll, organiserRequest, organiserSecret } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { standAside, vote } from "../../client/polls/vote.ts";
import { type Route, SMALL_BODY_BYTES, siteRoute } from "../../server/api/common.ts";
import { POLL_EVENTS_PATH, pollRoutes } from "../../server/api/polls.ts";
import { databases } from "../../server/testing/databases.ts";
import { flipped, hexOfBase32, lengthened, partHash, shortened } from "../support/bytes.ts";
import { type Answer, send } from "../support/http.ts";
import { BUDGET, core, TestPoll } from "../support/polls.ts";
import { everyRow, HOUR, inHours, serverForSuite, skipHours } from "../support/server.ts";

const allRoutes: [string, Route][] = Object.entries(pollRoutes);
const writingRoutes = allRoutes.filter(([, route]) => route.method !== "get");

/** In every signed message and proof, this byte lies in the last scalar, which stays canonical. */
const IN_LAST_SCALAR = -20;

describe.each(databases)("on $name", (database) => {
  const server = serverForSuite(database);
  let poll: TestPoll;
  let other: TestPoll;
  /** Bo's vote, which would be accepted. */
  let honest: Vote;

  beforeAll(async () => {
    poll = await TestPoll.create(server);
    other = await TestPoll.create(server);
    await poll.cast("yes");
    honest = await poll.build(1);
  });

  async function unchangedBy<T>(action: () => Promise<T>): Promise<T> {
    const before = await everyRow(server.db);
    const answer = await action();
    expect(await everyRow(server.db)).toEqual(before);
    return answer;
  }

  /** Sends a request that must leave the database as it was. */
  const attempt = (to: { id: string }, route: Route, body: unknown, init?: RequestInit): Promise<Answer> =>
    unchangedBy(() => send({ server: server.url, poll: to.id }, route, body, init));

  /** The status and code of such a request. */
  async function refusal(...args: Parameters<typeof attempt>): Promise<string> {
    const { status, code, message } = await attempt(...args);
    expect(message, `the message with status ${status}`).toMatch(/\w+ \w+/);
    return `${status} ${code}`;
  }

  const signedBy = async (seat: number, step: string, of = poll): Promise<Vote> => ({
    step,
    request: await of.sign({ kind: "step", seat, step: partHash(step) }),
  });

  describe("a step is refused, and nothing changes, when it", () => {
    const damage: [string, (step: string) => string, string][] = [
      ["has a forged proof", (step) => flipped(step, IN_LAST_SCALAR), "400 bad-proof"],
      ["is cut short", shortened, "400 truncated"],
      ["is empty", () => "", "400 truncated"],
      ["has a byte too many", lengthened, "400 oversized"],
      ["is of another version", (step) => flipped(step, 0), "400 unknown-version"],
    ];
    test.each(damage)("%s, though its seat signed it", async (_name, alter, expected) => {
      expect(await refusal(poll, pollRoutes.vote, await signedBy(1, alter(honest.step)))).toBe(expected);
    });

    test("was altered after its seat signed it", async () => {
      const step = flipped(honest.step, IN_LAST_SCALAR);
      expect(await refusal(poll, pollRoutes.vote, { ...honest, step })).toBe("400 wrong-request");
    });

    test("is replayed from another poll", async () => {
      expect(await refusal(other, pollRoutes.vote, honest)).toBe("403 bad-signature");
      expect(await refusal(other, pollRoutes.vote, await signedBy(1, honest.step, other))).toBe(
        "400 foreign-step",
      );
    });

    test("is signed by another seat, for another purpose, wrongly or not at all", async () => {
      const withRequest = (request?: string) =>
        refusal(poll, pollRoutes.vote, { step: honest.step, request });
      expect(await withRequest((await signedBy(2, honest.step)).request)).toBe("400 wrong-request");
      expect(await withRequest(await poll.sign({ kind: "turn", seat: 1 }))).toBe("400 wrong-request");
      expect(await withRequest(flipped(honest.request, IN_LAST_SCALAR))).toBe("403 bad-signature");
      expect(await withRequest("")).toBe("400 truncated");
      expect(await withRequest(undefined)).toBe("400 bad-request");
    });

    test("is stale, or is its seat's second", async () => {
      const race = await TestPoll.create(server);
      const [stale, second] = [await race.build(1), await race.build(0, 1)];
      await race.cast("yes");
      expect(await refusal(race, pollRoutes.vote, stale)).toBe("409 stale-step");
      expect(await refusal(race, pollRoutes.vote, second)).toBe("409 already-voted");
    });

    test("comes after its seat stood aside, or after a cancellation", async () => {
      const ended = await TestPoll.create(server);
      const [ana, bo] = [await ended.build(0), await ended.build(1)];
      await standAside(await ended.seat(0));
      expect(await refusal(ended, pollRoutes.vote, ana)).toBe("409 stood-aside");
      await cancelPoll(ended.organiser);
      expect(await refusal(ended, pollRoutes.vote, bo)).toBe("409 cancelled");
    });

    test("is late, even before the poll is frozen", async () => {
      const due = await TestPoll.create(server, { deadline: inHours(1) });
      const late = await due.build(0);
      // Only the sweeper reads this column.
      await server.db.query("UPDATE polls SET deadline = NULL WHERE id = $1", [due.id]);
      skipHours(2);
      expect(await refusal(due, pollRoutes.vote, late)).toBe("409 deadline-passed");
      await expect(unchangedBy(() => extendPoll(due.organiser, nowInSeconds() + HOUR))).rejects.toMatchObject(
        {
          code: "deadline-passed",
        },
      );
    });
  });

  describe("what is sent again", () => {
    test("a step gets the same receipt, even at the same moment or after the end", async () => {
      const again = await TestPoll.create(server, { seats: ["Ana", "Bo"] });
      const ana = await again.build(0);
      const answers = await Promise.all(
        [1, 2, 3, 4].map(() => send(again.organiser.link, pollRoutes.vote, ana)),
      );
      const first = { status: 200, receipt: answers[0]?.receipt };
      expect(answers).toEqual([first, first, first, first]);

      await vote(await again.seat(1), ["yes"]);
      expect(await again.progress()).toMatchObject({ state: "decided", voters: [0, 1] });
      expect(await attempt(again, pollRoutes.vote, ana)).toEqual(first);
    });

    test("a step from the public record gets no receipt without its seat's signature", async () => {
      const [step = ""] = (await poll.organiser.sync()).parts.steps;
      expect(await refusal(poll, pollRoutes.vote, { step, request: "" })).toBe("400 truncated");
      expect(await refusal(poll, pollRoutes.vote, { step, request: honest.request })).toBe(
        "400 wrong-request",
      );
    });

    test("a manifest, a notice and a share are kept once, and only their one spelling is recognised", async () => {
      const done = await TestPoll.create(server, { deadline: inHours(1) });
      await extendPoll(done.organiser, nowInSeconds() + 2 * HOUR);
      await standAside(await done.seat(4));
      const repeatNotices = async () => {
        const { notices } = (await done.organiser.sync()).parts;
        expect(notices).toHaveLength(2);
        for (const notice of notices) {
          expect(await attempt(done, pollRoutes.notice, { notice })).toMatchObject({ status: 200 });
          expect(await refusal(done, pollRoutes.notice, { notice: `${notice}!` })).toBe("400 bad-request");
        }
      };
      await repeatNotices();
      await done.cast("yes", "yes", "no");
      const { verified, parts } = await closePoll(done.organiser);
      await repeatNotices();
      expect(await attempt(done, pollRoutes.share, { share: parts.shares[0] })).toMatchObject({
        status: 200,
      });
      expect(await attempt(done, pollRoutes.publish, { manifest: verified.manifest })).toMatchObject({
        status: 200,
      });
    });
  });

  describe("only the right key", () => {
    test.each(["close", "delete"] as const)("may %s a poll", async (kind) => {
      const withRequest = (request: string) => refusal(poll, pollRoutes[kind], { request });
      const opposite = kind === "close" ? "delete" : "close";
      expect(await withRequest(await organiserRequest(other.organiser, kind))).toBe("403 bad-signature");
      expect(await withRequest(await organiserRequest(poll.organiser, opposite))).toBe("400 wrong-request");
      expect(await withRequest(honest.request)).toBe("400 wrong-request");
      expect(await withRequest("")).toBe("400 truncated");
    });

    test("may take a turn, and only before voting", async () => {
      const withRequest = (request: string) => refusal(poll, pollRoutes.turn, { request, until: 0 });
      expect(await withRequest(await other.sign({ kind: "turn", seat: 1 }))).toBe("403 bad-signature");
      expect(await withRequest(honest.request)).toBe("400 wrong-request");
      expect(await withRequest(await poll.sign({ kind: "turn", seat: 0 }))).toBe("409 already-voted");
      expect(await withRequest("")).toBe("400 truncated");
    });

    test("may give notice", async () => {
      const { organiser } = other;
      const notice = await core.signNotice(
        organiser.snapshot().verified,
        { kind: "cancel" },
        organiserSecret(organiser),
      );
      expect(await refusal(poll, pollRoutes.notice, { notice })).toBe("403 bad-signature");
      expect(await refusal(other, pollRoutes.notice, { notice: shortened(notice) })).toBe("400 truncated");
    });

    test("may give a share, and only after the freeze", async () => {
      const frozen = await TestPoll.create(server, { sharedLink: true, seats: ["Ana", "Bo"] });
      await frozen.cast("yes", "no");
      const { verified, progress } = await frozen.organiser.sync();
      const share = await core.share(
        verified,
        organiserSecret(frozen.organiser),
        progress.head,
        nowInSeconds(),
      );
      expect(await refusal(frozen, pollRoutes.share, { share: flipped(share, IN_LAST_SCALAR) })).toBe(
        "400 bad-proof",
      );
      expect(await refusal(poll, pollRoutes.share, { share })).toBe("409 still-open");
    });
  });

  describe("a new poll", () => {
    test("cannot take the id of another", async () => {
      expect(await refusal(poll, pollRoutes.reserve, { poll: poll.id })).toBe("409 id-taken");
      const { manifest } = other.organiser.snapshot().verified;
      expect(await refusal(poll, pollRoutes.publish, { manifest })).toBe("409 id-taken");
    });

    test("needs a sound manifest with the reserved id and the server's key", async () => {
      const id = await core.newPollId();
      const { serverCredential } = await call({ server: server.url }, pollRoutes.reserve, { poll: id });
      const drawUp = async (credential: string) =>
        (await core.drawUp(readPollFile(BUDGET).draft, id, credential, undefined, nowInSeconds())).manifest;
      const publish = (manifest: string) => refusal({ id }, pollRoutes.publish, { manifest });

      const ownKey = await core.pollCredential(await core.exportNewSecret(), "server", id);
      expect(await publish(await drawUp(ownKey))).toBe("400 other-manifest");
      expect(await publish(poll.organiser.snapshot().verified.manifest)).toBe("400 other-manifest");
      expect(await publish(flipped(await drawUp(serverCredential), IN_LAST_SCALAR))).toBe(
        "403 bad-signature",
      );
      expect(await refusal({ id }, pollRoutes.record, undefined)).toBe("404 unknown-poll");
    });

    test.each(["", "short", "A".repeat(26), "b".repeat(26)])("cannot have the id “%s”", async (id) => {
      expect(await refusal({ id }, pollRoutes.reserve, { poll: id })).toMatch(
        /^400 (bad-request|malformed)$/,
      );
    });
  });

  describe.each(writingRoutes)("the %s route", (name, route) => {
    const bodyOf = (bytes: string): object =>
      ({
        reserve: { poll: bytes },
        publish: { manifest: bytes },
        turn: { request: bytes, until: 0 },
        vote: { step: bytes, request: bytes },
        cast: { seat: 0, step: bytes, request: bytes },
        notice: { notice: bytes },
        share: { share: bytes },
      })[name] ?? { request: bytes };

    test("refuses a body that is not its JSON", async () => {
      const extra = JSON.stringify({ ...bodyOf("a".repeat(26)), extra: 1 });
      for (const body of ['{"step": "AQ', "", "null", "[]", "{}", extra]) {
        expect(await refusal(poll, route, body), body).toBe("400 bad-request");
      }
    });

    test("refuses another content type or encoding", async () => {
      const wrong: Record<string, string>[] = [
        { "Content-Type": "text/plain" },
        { "Content-Type": "application/x-www-form-urlencoded" },
        { "Content-Type": "application/json; charset=latin1" },
        { "Content-Encoding": "gzip" },
      ];
      for (const headers of wrong) {
        expect(await refusal(poll, route, bodyOf("a".repeat(26)), { headers })).toBe("415 bad-request");
      }
    });

    test("refuses a body over its limit", async () => {
      const body = bodyOf("A".repeat(route.maxBytes ?? SMALL_BODY_BYTES));
      expect(await refusal(poll, route, body)).toBe("413 oversized");
    });

    if (name === "reserve" || name === "publish") return;

    test("refuses text that is not base64url", async () => {
      for (const text of ["not base64!", "AQ==", "\0", "\ud800"]) {
        expect(await refusal(poll, route, bodyOf(text)), text).toBe("400 bad-request");
      }
    });

    test("knows no other poll", async () => {
      for (const id of [await core.newPollId(), "nonsense", "%00"]) {
        expect(await refusal({ id }, route, bodyOf("AQ"))).toBe("404 unknown-poll");
      }
    });
  });

  test.each(["-1", "1.5", "x", "99999999999", "1&from=2"])(
    "the record cannot be read from part %s",
    async (from) => {
      const route = { ...pollRoutes.record, path: `${pollRoutes.record.path}?from=${from}` };
      expect(await refusal(poll, route, undefined)).toBe("400 bad-request");
    },
  );

  test.each(["GET", "HEAD"])(
    "%s of every link and route changes nothing and takes no turn",
    async (method) => {
      const { organiser, observer, seats } = poll.links;
      const readable = [siteRoute.path, pollRoutes.record.path, POLL_EVENTS_PATH];
      const query = new URLSearchParams({
        ...honest,
        request: await organiserRequest(poll.organiser, "delete"),
      });
      const statusOf = async (url: string): Promise<number> => {
        const response = await fetch(url, { method });
        await response.body?.cancel();
        return response.status;
      };
      await unchangedBy(async () => {
        for (const link of [organiser, observer, ...seats.map(({ link = "" }) => link)]) {
          expect(await statusOf(link)).toBe(200);
        }
        for (const path of new Set([...readable, ...allRoutes.map(([, route]) => route.path)])) {
          const status = await statusOf(`${routeUrl(server.url, path, poll.id)}?${query}`);
          // A hidden poll has no ballots to read.
          const refused = path === pollRoutes.ballots.path ? 400 : 404;
          expect(status, path).toBe(readable.includes(path) ? 200 : refused);
        }
        await (await poll.seat(2)).session.sync();
      });
    },
  );

  test("the database holds no seat's secret, nor the organiser's", async () => {
    const [dump] = await server.db.query<{ text: string }>(
      "SELECT (SELECT json_agg(p) FROM polls p)::text || (SELECT json_agg(p) FROM parts p)::text AS text",
    );
    expect(dump?.text).toContain(poll.id);
    for (const secret of [organiserSecret(poll.organiser), (await poll.seat(0)).secret]) {
      expect(dump?.text).not.toContain(secret);
      expect(dump?.text).not.toContain(hexOfBase32(secret));
    }
  });
});
