import { describe, expect, inject, test } from "vitest";
import { closePoll } from "../../client/polls/close.ts";
import { PollSession } from "../../client/polls/session.ts";
import { holdSeat, resumeVote, vote } from "../../client/polls/vote.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { cast, closingTotals, countedPoll, interrupted, seatVia } from "../support/counted.ts";
import { newDevice, numberedSeats, type TestPoll, via } from "../support/polls.ts";
import { gate, passOn, proxyFor } from "../support/proxy.ts";
import { backUp, serverForSuite } from "../support/server.ts";

const server = serverForSuite(anyDatabase);

/** Bo has said no, so the totals show what counted for Ana. */
async function pollForAna(): Promise<TestPoll> {
  const poll = await countedPoll(server, { quorum: 2 });
  await vote(await poll.seat(1), ["no"]);
  return poll;
}
const ANA_SAID = { yes: [1, 1], no: [0, 2] };

describe("one seat in several places", () => {
  test.each(["sealing", "sending"] as const)(
    "a choice interrupted while %s never replaces a later vote from another device",
    async (phase) => {
      const [poll, phone] = [await pollForAna(), newDevice()];
      await interrupted(await poll.seat(0, phone), "yes", phase);
      await poll.cast("no");
      const again = await poll.seat(0, phone);
      await expect(resumeVote(again)).rejects.toMatchObject({ code: "old-ballot" });
      expect(again.session.snapshot().history.seats[0]?.pending).toBeUndefined();
      expect(await closingTotals(poll)).toEqual(ANA_SAID.no);
    },
  );

  test("a fresh choice replaces a vote that this window has not heard of", async () => {
    const poll = await pollForAna();
    const stale = await poll.seat(0);
    await poll.cast("no");
    await vote(stale, ["yes"]);
    expect(await closingTotals(poll)).toEqual(ANA_SAID.yes);
  });

  test("a second choice, interrupted straight after the first receipt, is still cast", async () => {
    const [poll, phone] = [await pollForAna(), newDevice()];
    const ana = await poll.seat(0, phone);
    await vote(ana, ["no"]);
    await interrupted(ana, "yes", "sealing");
    await resumeVote(await poll.seat(0, phone));
    expect(await closingTotals(poll)).toEqual(ANA_SAID.yes);
  });

  test("a late receipt in one window does not erase a new choice in another", async () => {
    const [poll, phone] = [await pollForAna(), newDevice()];
    const [slow, quick] = [await proxyFor(server), await proxyFor(server)];
    const [one, other] = [await seatVia(slow, poll, 0, phone), await seatVia(quick, poll, 0, phone)];
    const [sent, chosen] = [gate(), gate()];
    slow.intercept("/ballots", async (exchange) => {
      sent.open();
      await chosen.opened;
      await passOn(exchange);
    });
    const first = vote(one, ["no"]);
    await sent.opened;
    // The second window finishes the first ballot, stores its own choice, and then waits for the record.
    quick.intercept("/record", async (exchange) => {
      if (quick.seen.some(({ path }) => path.endsWith("/ballots"))) {
        chosen.open();
        await first;
      }
      await passOn(exchange);
    });
    expect(await vote(other, ["yes"])).not.toBe(await first);
    expect(await closingTotals(poll)).toEqual(ANA_SAID.yes);
  });

  test("a choice that another window dropped is not answered with the earlier receipt", async () => {
    const [poll, phone, proxy] = [await pollForAna(), newDevice(), await proxyFor(server)];
    const ana = await seatVia(proxy, poll, 0, phone);
    await vote(ana, ["no"]);
    const stop = proxy.intercept("/record", async (exchange) => {
      stop();
      await closePoll(poll.organiser);
      await expect(resumeVote(await poll.seat(0, phone))).rejects.toMatchObject({ code: "voting-closed" });
      await passOn(exchange);
    });
    await expect(vote(ana, ["yes"])).rejects.toMatchObject({ code: "old-ballot" });
  });
});

test.runIf(inject("isFullRun"))(
  "a voter who is new to a large poll downloads only its manifest",
  async () => {
    const poll = await countedPoll(server, { seats: numberedSeats(24), quorum: 2 });
    const early = await Promise.all(Array.from({ length: 20 }, (_, seat) => holdSeat(poll.organiser, seat)));
    for (let round = 0; round < 10; round++) {
      const { verified } = await poll.organiser.sync();
      const seats = round === 0 ? [...early, await holdSeat(poll.organiser, 21)] : early;
      await Promise.all(
        seats.map(async ({ session, seat, secret }) =>
          cast(server, poll, seat, await session.device.core.vote(verified, secret, [1])),
        ),
      );
    }
    const proxy = await proxyFor(server);
    const toVote = async (seat: number) =>
      holdSeat(
        await PollSession.open(newDevice(), via(proxy, poll.link(seat)), undefined, { toVote: true }),
        seat,
      );

    const newcomer = await toVote(20);
    await vote(newcomer, ["yes"]);
    expect(newcomer.session.snapshot()).toMatchObject({ isSkipped: true, parts: { steps: [] } });
    expect(proxy.seen.map(({ path }) => path.split("/").at(-1))).toEqual(["record", "ballots"]);
    expect((await newcomer.session.record()).steps).toHaveLength(202);

    // This seat has voted on another device, which the manifest cannot show.
    await vote(await toVote(21), ["yes"]);
    expect(await closingTotals(poll)).toEqual([2, 20]);
  },
);

describe("a lying server", () => {
  test("that drops a second ballot contradicts its receipt", async () => {
    const [poll, phone] = [await pollForAna(), newDevice()];
    await vote(await poll.seat(0, phone), ["no"]);
    const restore = await backUp(server.db, poll.id);
    await vote(await poll.seat(0, phone), ["yes"]);
    await restore();
    await expect(poll.seat(0, phone)).rejects.toMatchObject({ code: "receipt-contradicted" });
    await vote(await poll.seat(2), ["no"]);
    await expect(poll.seat(0, phone)).rejects.toMatchObject({ code: "receipt-contradicted" });
  });

  test("that answers a second ballot with the first one's receipt is not believed", async () => {
    const [poll, proxy] = [await pollForAna(), await proxyFor(server)];
    const ana = await seatVia(proxy, poll, 0);
    const receipt = await vote(ana, ["no"]);
    proxy.intercept("/ballots", ({ reply }) => reply({ receipt }));
    await expect(vote(ana, ["yes"])).rejects.toMatchObject({ code: "wrong-receipt" });
    expect(ana.session.snapshot().history.seats[0]?.pending?.choices).toEqual([0]);
  });

  test.each([
    {
      lie: "swaps a ballot for another of its seat",
      edit: (all: string[], spare: string) => all.with(1, spare),
      code: "bad-record",
    },
    { lie: "reorders the ballots", edit: (all: string[]) => all.toReversed(), code: "bad-record" },
    { lie: "withholds a ballot", edit: (all: string[]) => all.slice(0, -1), code: "bad-answer" },
  ])("that $lie gets no share, and no record is saved", async ({ edit, code }) => {
    const [poll, proxy] = [await pollForAna(), await proxyFor(server)];
    const spare = (await poll.build(0, 1)).step;
    await poll.cast("yes");
    proxy.intercept("/ballots", async ({ forward, reply }) =>
      reply({ ballots: edit((await forward()).json.ballots as string[], spare) }),
    );
    const organiser = await PollSession.open(newDevice(), via(proxy, poll.links.organiser));
    await expect(closePoll(organiser)).rejects.toMatchObject({ code });
    await expect(organiser.record()).rejects.toMatchObject({ code });
    expect(proxy.seen.filter(({ path }) => path.endsWith("/shares"))).toEqual([]);
  });

  test("that signs one voter's ballot as the sums gets no share", async () => {
    const poll = await pollForAna();
    const urn = async () =>
      (await server.db.query<{ urn: Buffer }>("SELECT urn FROM polls WHERE id = $1", [poll.id]))[0]
        ?.urn as Buffer;
    const onlyBo = await urn();
    await poll.cast("yes");
    // An urn ends with its sums.
    const forged = Buffer.concat([(await urn()).subarray(0, -96), onlyBo.subarray(-96)]);
    await server.db.query("UPDATE polls SET urn = $2 WHERE id = $1", [poll.id, forged]);
    await expect(closePoll(poll.organiser)).rejects.toMatchObject({
      code: "bad-record",
      details: { code: "wrong-sums" },
    });
    expect(await poll.progress()).toMatchObject({ state: "closing", shares: [] });
  });
});
