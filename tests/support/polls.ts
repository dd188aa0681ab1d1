import type { Draft, Progress, Request, Vote } from "#wasm/poll.js";
import { loadCore } from "../../cli/device.ts";
import type { Device } from "../../client/device.ts";
import { type CreateOptions, createPoll, type PollLinks, pollLinks } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { PollSession } from "../../client/polls/session.ts";
import { type HeldSeat, holdSeat, vote } from "../../client/polls/vote.ts";
import { memoryStore } from "../../client/store.ts";

export const core = loadCore();

export const MAJORITY = { rule: { kind: "motion", moreThan: "1/2" } };

/** Five seats, so the quorum is three. */
export const BUDGET = {
  title: "Adopt the budget?",
  seats: ["Ana", "Bo", "Cy", "Di", "Ed"],
  questions: [MAJORITY],
};

export const numberedSeats = (count: number): string[] =>
  Array.from({ length: count }, (_, seat) => `Seat ${seat + 1}`);

export function newDevice({ durable = true } = {}): Device {
  return { core, store: { ...memoryStore(), isDurable: async () => durable } };
}

/** The same link at another address. */
export function via(server: { url: string }, link: string): string {
  const { pathname, hash } = new URL(link);
  return server.url + pathname + hash;
}

export class TestPoll {
  private constructor(
    readonly organiser: PollSession,
    readonly links: PollLinks,
  ) {}

  /** The budget poll, with `changes` to its poll file. */
  static create(server: { url: string }, changes: object = {}, options?: CreateOptions): Promise<TestPoll> {
    return TestPoll.fromDraft(server, readPollFile({ ...BUDGET, ...changes }).draft, options);
  }

  static async fromDraft(server: { url: string }, draft: Draft, options?: CreateOptions): Promise<TestPoll> {
    const device = newDevice();
    const organiser = await PollSession.open(device, await createPoll(device, server.url, draft, options));
    return new TestPoll(organiser, await pollLinks(organiser));
  }

  get id(): string {
    return this.organiser.link.poll;
  }

  link(seat: number): string {
    return this.links.seats[seat]?.link ?? "";
  }

  /** Opens the seat's link, by default on a device that has never seen the poll. */
  async seat(seat: number, device = newDevice()): Promise<HeldSeat> {
    return holdSeat(await PollSession.open(device, this.link(seat)), seat);
  }

  /** The first seats vote, one after another. A ballot for several questions is written "yes no". */
  async cast(...ballots: string[]): Promise<void> {
    for (const [seat, ballot] of ballots.entries()) await vote(await this.seat(seat), ballot.split(" "));
  }

  /** A vote on the current head, not yet sent. */
  async build(seat: number, choice = 0): Promise<Vote> {
    const { session, secret } = await this.seat(seat);
    return core.vote(session.snapshot().verified, secret, [choice]);
  }

  async sign(request: Request & { seat: number }): Promise<string> {
    const { session, secret } = await this.seat(request.seat);
    return core.signRequest(session.snapshot().verified, request, secret);
  }

  /** What a newcomer finds on verifying the whole record. */
  async progress(): Promise<Progress> {
    return (await PollSession.open(newDevice(), this.links.observer)).snapshot().progress;
  }
}

/** Three members, of whom any two can close a poll. */
export async function threeClosers(): Promise<{
  closers: Draft["closers"];
  secrets: [string, string, string];
}> {
  const secrets = await Promise.all([core.exportNewSecret(), core.exportNewSecret(), core.exportNewSecret()]);
  const closers = secrets.map(async (secret, index) => ({
    kind: "member" as const,
    name: `Closer ${index + 1}`,
    credential: await core.memberCredential(
      secret,
      "closer",
      new Uint8Array(16).fill(index + 1),
      await core.exportNewSecret(),
    ),
  }));
  return { closers: await Promise.all(closers), secrets };
}
