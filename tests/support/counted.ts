import type { Vote } from "#wasm/poll.js";
import type { Device } from "../../client/device.ts";
import { closePoll } from "../../client/polls/close.ts";
import { PollSession } from "../../client/polls/session.ts";
import { type HeldSeat, holdSeat, vote } from "../../client/polls/vote.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { type Answer, send } from "./http.ts";
import { newDevice, TestPoll, via } from "./polls.ts";

/** The budget poll, counted. Its totals are yes and no. */
export const countedPoll = (server: { url: string }, changes: object = {}): Promise<TestPoll> =>
  TestPoll.create(server, { counted: true, ...changes });

export const cast = (server: { url: string }, poll: TestPoll, seat: number, ballot: Vote): Promise<Answer> =>
  send({ server: server.url, poll: poll.id }, pollRoutes.cast, { seat, ...ballot });

export async function seatVia(
  server: { url: string },
  poll: TestPoll,
  seat: number,
  device: Device = newDevice(),
): Promise<HeldSeat> {
  return holdSeat(await PollSession.open(device, via(server, poll.link(seat))), seat);
}

/** Closes the poll, and gives its first question's totals. */
export async function closingTotals(poll: TestPoll): Promise<number[] | undefined> {
  return (await closePoll(poll.organiser)).progress.count?.totals?.[0];
}

/** Votes, but the window is closed on reaching this phase. */
export async function interrupted(held: HeldSeat, choice: string, at: "sealing" | "sending"): Promise<void> {
  const closed = new Error("the window is closed");
  const ending = await vote(held, [choice], ({ phase }) => {
    if (phase === at) throw closed;
  }).catch((error: unknown) => error);
  if (ending !== closed) throw new Error(`the vote was not interrupted: ${ending}`);
}
