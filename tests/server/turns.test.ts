import { describe, expect, test } from "vitest";
import { cancelPoll } from "../../client/polls/organise.ts";
import { PollSession } from "../../client/polls/session.ts";
import { holdSeat, type VotePhase, vote } from "../../client/polls/vote.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { databases, embedded } from "../../server/testing/databases.ts";
import { send } from "../support/http.ts";
import { newDevice, numberedSeats, TestPoll, via } from "../support/polls.ts";
import { queuedSeats, serverForSuite, serverForTest } from "../support/server.ts";

const ANY_PLACE = 1000;

async function askForTurn(poll: TestPoll, seat: number, until: number, signal?: AbortSignal) {
  const request = await poll.sign({ kind: "turn", seat });
  return (await send(poll.organiser.link, pollRoutes.turn, { request, until }, { signal })).ahead;
}

/** Thirty people open their links, each at one of the servers, and then all click. Sixteen say yes. */
async function expectThirtyReceipts(...servers: [{ url: string }, ...{ url: string }[]]): Promise<void> {
  const poll = await TestPoll.create(servers[0], { seats: numberedSeats(30) });
  const seats = await Promise.all(
    poll.links.seats.map(async (_, seat) => {
      const link = via(servers[seat % servers.length] ?? servers[0], poll.link(seat));
      return holdSeat(await PollSession.open(newDevice(), link), seat);
    }),
  );
  const receipts = await Promise.all(seats.map((held) => vote(held, [held.seat < 16 ? "yes" : "no"])));
  expect(new Set(receipts).size).toBe(30);
  for (const { session } of seats) {
    expect((await session.sync()).progress).toMatchObject({ state: "decided", outcomes: ["passed"] });
  }
}

describe.each(databases)("on $name", (database) => {
  const server = serverForSuite(database);

  /** Keeps turns from running out, however slow the machine. */
  const stopTheClock = (poll: TestPoll) =>
    server.db.query("UPDATE turns SET expires_at = now() + interval '1 hour' WHERE poll_id = $1", [poll.id]);

  async function queueUp(poll: TestPoll, ...seats: number[]): Promise<(number | undefined)[]> {
    const places = [];
    for (const seat of seats) {
      places.push(await askForTurn(poll, seat, ANY_PLACE));
      await stopTheClock(poll);
    }
    return places;
  }

  test("turns go first come first served, and asking again keeps one's place", async () => {
    const poll = await TestPoll.create(server);
    expect(await queueUp(poll, 3, 0, 2, 0, 3)).toEqual([0, 1, 2, 1, 0]);

    const anasTurn = askForTurn(poll, 0, 0);
    await send(poll.organiser.link, pollRoutes.vote, await poll.build(3));
    expect(await anasTurn).toBe(0);
    expect(await queuedSeats(server.db, poll.id)).toEqual([0, 2]);
  });

  test("a valid step is accepted without a turn", async () => {
    const poll = await TestPoll.create(server);
    await queueUp(poll, 0, 1);
    expect(await send(poll.organiser.link, pollRoutes.vote, await poll.build(4))).toEqual({
      status: 200,
      receipt: expect.any(String),
    });
    expect(await queuedSeats(server.db, poll.id)).toEqual([0, 1]);
  });

  test("a seat that takes its turn and does nothing loses it, and can still vote later", async () => {
    const poll = await TestPoll.create(server);
    const bo = await poll.seat(1);
    await askForTurn(poll, 0, 0);
    await vote(bo, ["yes"]);
    const [idle] = await server.db.query("SELECT seat FROM turns WHERE poll_id = $1 AND expires_at > now()", [
      poll.id,
    ]);
    expect(idle).toBeUndefined();
    await vote(await poll.seat(0), ["no"]);
    expect((await poll.progress()).voters).toEqual([1, 0]);
  });

  test("a seat that hangs up leaves the queue", async () => {
    const poll = await TestPoll.create(server);
    await queueUp(poll, 0);
    const tab = new AbortController();
    const waiting = askForTurn(poll, 1, 0, tab.signal);
    await expect.poll(() => queuedSeats(server.db, poll.id)).toEqual([0, 1]);
    tab.abort();
    await expect(waiting).rejects.toThrow("aborted");
    await expect.poll(() => queuedSeats(server.db, poll.id)).toEqual([0]);
  });

  test("a voter sees their place, and is told if the poll ends meanwhile", async () => {
    const poll = await TestPoll.create(server);
    await queueUp(poll, 0);
    const phases: VotePhase[] = [];
    const voting = vote(await poll.seat(1), ["yes"], (phase) => phases.push(phase)).catch((error) => error);
    await expect.poll(() => phases).toEqual([{ phase: "waiting", ahead: 1 }]);
    await cancelPoll(poll.organiser);
    expect(await voting).toMatchObject({ code: "cancelled" });
  });

  test("of five steps on one head, exactly one is stored", async () => {
    const poll = await TestPoll.create(server);
    const votes = await Promise.all([0, 1, 2, 3, 4].map((seat) => poll.build(seat)));
    const answers = await Promise.all(votes.map((each) => send(poll.organiser.link, pollRoutes.vote, each)));
    expect(answers.flatMap(({ code }) => code ?? [])).toEqual(Array(4).fill("stale-step"));
    expect((await poll.progress()).voters).toEqual([answers.findIndex(({ receipt }) => receipt)]);
  });

  test("thirty voters who click at the same moment all get receipts", () => expectThirtyReceipts(server));

  test.skipIf(database === embedded)("and so they do across two servers", async () => {
    const location = await database.create();
    await expectThirtyReceipts(await serverForTest(location), await serverForTest(location));
  });
});
