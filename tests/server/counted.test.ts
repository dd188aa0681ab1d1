import { describe, expect, inject, test } from "vitest";
import { closePoll, giveShare } from "../../client/polls/close.ts";
import { cancelPoll, extendPoll } from "../../client/polls/organise.ts";
import { readDeadline, readPollFile } from "../../client/polls/poll-file.ts";
import { verifyRecord } from "../../client/polls/record-file.ts";
import { PollSession } from "../../client/polls/session.ts";
import { standAside, vote } from "../../client/polls/vote.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { databases, embedded } from "../../server/testing/databases.ts";
import { bytesOf, flipped, lengthened, partHash, shortened } from "../support/bytes.ts";
import { cast, closingTotals, countedPoll, seatVia } from "../support/counted.ts";
import { send } from "../support/http.ts";
import { BUDGET, core, newDevice, numberedSeats, TestPoll, threeClosers } from "../support/polls.ts";
import { everyRow, inHours, pollRow, serverForSuite, serverForTest, skipHours } from "../support/server.ts";

/** After the version, the seat, the ballot's number and the count of its points. */
const FIRST_POINT = 1 + 2 + 1 + 4;

describe.each(databases)("a counted poll on $name", (database) => {
  const server = serverForSuite(database);

  /** Any bytes, with the seat's own signature on the request. */
  async function castSigned(poll: TestPoll, seat: number, step: string) {
    const request = await poll.sign({ kind: "step", seat, step: partHash(step) });
    return cast(server, poll, seat, { step, request });
  }

  test("counts each seat's last ballot by weight, and its record verifies", async () => {
    const poll = await countedPoll(server, { seats: [{ name: "Ana", weight: 5 }, "Bo", "Cy"] });
    await poll.cast("yes", "yes", "no");
    await poll.cast("no");
    expect(await poll.progress()).toMatchObject({
      state: "open",
      voters: [0, 1, 2],
      count: { cast: [2, 1, 1] },
    });
    expect(await closingTotals(poll)).toEqual([1, 6]);
    const { progress } = await verifyRecord(core, await poll.organiser.record());
    expect(progress).toMatchObject({ outcomes: ["failed"], count: { checked: 4, totals: [[1, 6]] } });
    expect(await pollRow(server.db, poll.id)).toEqual({ state: "decided", server_secret: null });
  });

  test("gives the last ballot, sent again, the same receipt even after the end, and refuses an older one", async () => {
    const poll = await countedPoll(server, { quorum: 2 });
    const first = await poll.build(0, 0);
    await cast(server, poll, 0, first);
    const second = await poll.build(0, 1);
    const [answer, twin] = await Promise.all([cast(server, poll, 0, second), cast(server, poll, 0, second)]);
    expect(answer).toEqual({ status: 200, receipt: expect.any(String) });
    expect(twin).toEqual(answer);
    expect(await cast(server, poll, 0, first)).toMatchObject({ status: 409, code: "old-ballot" });
    await vote(await poll.seat(1), ["no"]);
    expect(await closingTotals(poll)).toEqual([0, 2]);
    expect(await cast(server, poll, 0, second)).toEqual(answer);
  });

  test("takes ten ballots from a seat, and one from a shared seat", async () => {
    const poll = await countedPoll(server);
    const ana = await poll.seat(0);
    for (let ballot = 0; ballot < 10; ballot++) await vote(ana, ["yes"]);
    await expect(vote(ana, ["no"])).rejects.toMatchObject({ code: "no-more-ballots" });

    const shared = await countedPoll(server, { sharedLink: true });
    const rival = await shared.build(0, 1);
    await shared.cast("yes");
    expect(await cast(server, shared, 0, rival)).toMatchObject({ status: 409, code: "already-voted" });
  });

  test("refuses copied and altered ballots, and stores nothing", async () => {
    const [poll, other] = [await countedPoll(server), await countedPoll(server)];
    const [anas, bos] = [await poll.build(0), await poll.build(1)];
    await cast(server, poll, 0, anas);
    const before = await everyRow(server.db);
    const edited = (ballot: string, edit: (bytes: Buffer) => unknown): string => {
      const bytes = bytesOf(ballot);
      edit(bytes);
      return bytes.toString("base64url");
    };

    expect(await cast(server, poll, 1, anas)).toMatchObject({ status: 403, code: "bad-signature" });
    expect(await castSigned(poll, 1, anas.step)).toMatchObject({ code: "wrong-request" });
    const cheats = {
      "copied under another seat": edited(anas.step, (bytes) => bytes.writeUInt16LE(1, 1)),
      "copied from another poll": (await other.build(1)).step,
      "with another response": flipped(bos.step, -32),
      // An entry is its `U`, the closing lane and the filler lane.
      ...Object.fromEntries(
        ["U", "closing lane", "filler lane"].map((name, lane) => {
          const at = FIRST_POINT + 32 * lane;
          return [
            `with a foreign ${name}`,
            edited(bos.step, (bytes) => bytesOf(anas.step).copy(bytes, at, at, at + 32)),
          ];
        }),
      ),
    };
    for (const [name, step] of Object.entries(cheats))
      expect(await castSigned(poll, 1, step), name).toMatchObject({ status: 400, code: "bad-proof" });
    const renumbered = edited(anas.step, (bytes) => bytes.writeUInt8(2, 3));
    expect(await castSigned(poll, 0, renumbered)).toMatchObject({ code: "bad-proof" });
    for (const step of [shortened(bos.step), lengthened(bos.step)])
      expect(await castSigned(poll, 1, step)).toMatchObject({ status: 400 });
    expect(await cast(server, poll, 5, bos)).toMatchObject({ code: "unknown-seat" });
    expect(await send({ server: server.url, poll: poll.id }, pollRoutes.vote, bos)).toMatchObject({
      code: "takes-ballots",
    });

    expect(await everyRow(server.db)).toEqual(before);
    expect(await castSigned(poll, 1, bos.step)).toMatchObject({ status: 200 });
  });

  test("lets a seat stand aside only before it has voted, and for good", async () => {
    const poll = await countedPoll(server);
    const late = await poll.build(4);
    await poll.cast("yes", "no");
    await standAside(await poll.seat(4));
    expect(await cast(server, poll, 4, late)).toMatchObject({ status: 409, code: "stood-aside" });
    await expect(standAside(await poll.seat(0))).rejects.toMatchObject({ code: "already-voted" });
    await poll.cast("no", "no", "yes");
    expect(await closingTotals(poll)).toEqual([1, 2]);
  });

  test("takes ballots until the extended deadline, and then freezes by itself", async () => {
    const poll = await countedPoll(server, { deadline: inHours(1) });
    await poll.cast("yes", "yes");
    await extendPoll(poll.organiser, readDeadline(inHours(3)));
    skipHours(2);
    await vote(await poll.seat(2), ["no"]);
    const late = await poll.build(3);
    skipHours(4);
    expect((await cast(server, poll, 3, late)).code).toMatch(/^(deadline-passed|voting-closed)$/);
    await expect.poll(async () => (await pollRow(server.db, poll.id))?.state).toBe("closing");
    expect(await closingTotals(poll)).toEqual([2, 1]);
  });

  test.each([
    { state: "cancelled", end: cancelPoll, code: "cancelled" },
    { state: "no-quorum", end: closePoll, code: "voting-closed" },
  ])("opens nothing when it ends as $state", async ({ state, end, code }) => {
    const poll = await countedPoll(server);
    // Three ballots, but from two seats.
    await poll.cast("yes", "yes");
    await poll.cast("no");
    const late = await poll.build(2);
    await end(poll.organiser);
    expect(await cast(server, poll, 2, late)).toMatchObject({ status: 409, code });
    const { progress } = await verifyRecord(core, await poll.organiser.record());
    expect([progress.state, progress.outcomes, progress.count?.totals]).toEqual([
      state,
      undefined,
      undefined,
    ]);
  });

  test("is opened by any two of three closers", async () => {
    const { closers, secrets } = await threeClosers();
    const { draft } = readPollFile({ ...BUDGET, counted: true });
    const poll = await TestPoll.fromDraft(server, { ...draft, closers, threshold: 2 });
    await poll.cast("yes", "no", "yes");
    await closePoll(poll.organiser);
    await giveShare(await PollSession.open(newDevice(), poll.links.observer), secrets[2]);
    expect(await poll.progress()).toMatchObject({ state: "closing", count: { totals: undefined } });
    await giveShare(await PollSession.open(newDevice(), poll.links.observer), secrets[0]);
    expect(await poll.progress()).toMatchObject({ outcomes: ["passed"], count: { totals: [[2, 1]] } });
  });

  /** Thirty seats vote at once, while two stand aside and the organiser extends the deadline. */
  async function expectThirtyCounted(...servers: [{ url: string }, { url: string }]) {
    const poll = await countedPoll(servers[0], { seats: numberedSeats(32), deadline: inHours(1) });
    const seats = await Promise.all(
      Array.from({ length: 32 }, (_, seat) => seatVia(servers[seat % 2] ?? server, poll, seat)),
    );
    await Promise.all([
      ...seats.map((held, seat) => (seat < 30 ? vote(held, [seat < 18 ? "yes" : "no"]) : standAside(held))),
      extendPoll(poll.organiser, readDeadline(inHours(2))),
    ]);
    expect(await closingTotals(poll)).toEqual([18, 12]);
    // Each checks its receipt against the final chain.
    for (const { session } of seats) expect((await session.sync()).progress.count?.ballots).toBe(30);
  }

  test.runIf(inject("isFullRun"))("takes thirty ballots at once", () => expectThirtyCounted(server, server));

  test.runIf(inject("isFullRun") && database !== embedded)(
    "does so across two servers, and counts a ballot that races the close or refuses it",
    async () => {
      const location = await database.create();
      const [one, other] = [await serverForTest(location), await serverForTest(location)];
      await expectThirtyCounted(one, other);

      const poll = await countedPoll(one, { seats: numberedSeats(12), quorum: 2 });
      await poll.cast("no", "no");
      const racers = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11];
      const ballots = await Promise.all(
        racers.map(async (seat) => ({ seat, ballot: await poll.build(seat) })),
      );
      const [totals, ...answers] = await Promise.all([
        closingTotals(poll),
        ...ballots.map(({ seat, ballot }) => cast(other, poll, seat, ballot)),
      ]);
      expect(answers.filter(({ receipt, code }) => !receipt && code !== "voting-closed")).toEqual([]);
      expect(totals).toEqual([answers.filter(({ receipt }) => receipt).length, 2]);
    },
  );
});
