import type { Vote } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import { hasCode, isTransient, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { readHistory } from "./history.ts";
import { sendNotice } from "./notices.ts";
import type { PollSession, Snapshot } from "./session.ts";

/** With this many seats ahead, a voter starts to verify, so that little is left to do in their turn. */
const NEARLY_THERE = 2;

export type VotePhase = { phase: "waiting"; ahead: number } | { phase: "sealing" } | { phase: "sending" };

/** A seat in an open session, with the secret that holds it. */
export interface HeldSeat {
  session: PollSession;
  seat: number;
  secret: string;
}

export async function holdSeat(session: PollSession, seat: number): Promise<HeldSeat> {
  const secret = await session.device.core.exportSeatSecret(
    session.snapshot().verified,
    session.link.access,
    seat,
  );
  return { session, seat, secret };
}

/** Votes, with one named choice for each question. Resolves with the receipt, once it is checked and stored. */
export async function vote(
  held: HeldSeat,
  names: string[],
  onPhase?: (phase: VotePhase) => void,
): Promise<string> {
  const choices = choiceIndexes(held.session.description.choices, names);
  await held.session.remember(({ seats }) => {
    const { receipt, pending } = seats[held.seat] ?? {};
    if (receipt) throw new TacitError("already-voted", "this seat has already voted, and a vote is final");
    if (pending?.vote && String(pending.choices) !== String(choices)) throw choiceFixed();
    seats[held.seat] = { pending: { ...pending, choices } };
  });
  return resumeVote(held, onPhase);
}

/** Carries a vote that this device has begun through to its receipt. */
export async function resumeVote(
  held: HeldSeat,
  onPhase: (phase: VotePhase) => void = () => {},
): Promise<string> {
  try {
    return await deliver(held, onPhase);
  } catch (error) {
    // Only the verified record, never the server's word, shows that the choice is of no more use.
    if (
      hasCode(error, "already-voted", "stood-aside", "voting-closed", "cancelled") &&
      error.origin === "device"
    ) {
      await held.session.remember(({ seats }) => delete seats[held.seat]?.pending);
    }
    throw error;
  }
}

export async function standAside({ session, seat, secret }: HeldSeat): Promise<void> {
  const { history } = await session.sync();
  if (history.seats[seat]?.pending?.vote) throw choiceFixed();
  await sendNotice(session, { kind: "stand-aside", seat }, secret);
  await session.remember(({ seats }) => delete seats[seat]?.pending);
}

async function deliver(held: HeldSeat, onPhase: (phase: VotePhase) => void): Promise<string> {
  const { session, seat } = held;
  const { core, store } = session.device;
  let hasTurn = false;
  let refusal: { head: string; error: unknown } | undefined;
  for (;;) {
    const before = (await readHistory(store, session.link.manifestHash)).seats[seat]?.pending?.vote;
    const snapshot = await session.sync();
    const { receipt, pending } = snapshot.history.seats[seat] ?? {};
    if (receipt) return receipt;
    if (!pending) throw new TacitError("already-voted", "this seat's vote was settled in another window");
    // A step that another window built meanwhile may follow a newer head, which would look like a fork.
    if (pending.vote?.step !== before?.step) continue;

    const retry = pending.vote ? await core.retry(snapshot.verified, pending.vote.step) : "rebuild";
    // A refusal that the record does not explain would only be repeated.
    if (refusal?.head === snapshot.progress.head) throw refusal.error;
    if (retry === "rebuild" && !hasTurn) {
      await waitForTurn(held, onPhase);
      hasTurn = true;
      continue;
    }
    hasTurn = false;

    onPhase({ phase: "sealing" });
    const outgoing = retry === "rebuild" ? await build(held, snapshot, pending) : pending.vote;
    if (!outgoing) continue;
    onPhase({ phase: "sending" });
    try {
      const { receipt } = await call(session.link, pollRoutes.vote, outgoing);
      await core.checkReceipt(session.snapshot().verified, outgoing.step, receipt);
      await session.remember(({ seats }) => {
        seats[seat] = { receipt };
      });
      return receipt;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      refusal = { head: snapshot.progress.head, error };
    }
  }
}

/** Builds a step and stores it before it can be sent. Gives none if another window got there first. */
async function build(
  { session, seat, secret }: HeldSeat,
  { verified }: Snapshot,
  { choices, vote: replaced }: { choices: number[]; vote?: Vote },
): Promise<Vote | undefined> {
  const built = await session.device.core.vote(verified, secret, choices);
  return session.remember(({ seats }) => {
    const pending = seats[seat]?.pending;
    if (!pending || pending.vote?.step !== replaced?.step || String(pending.choices) !== String(choices))
      return;
    pending.vote = built;
    return built;
  });
}

async function waitForTurn(
  { session, seat, secret }: HeldSeat,
  onPhase: (phase: VotePhase) => void,
): Promise<void> {
  const request = await session.device.core.signRequest(
    session.snapshot().verified,
    { kind: "turn", seat },
    secret,
  );
  try {
    for (let place = Number.POSITIVE_INFINITY; ; ) {
      const until = place > NEARLY_THERE ? NEARLY_THERE : 0;
      const { ahead } = await call(session.link, pollRoutes.turn, { request, until });
      // Turns run out, so an honest queue moves between any two answers.
      if (ahead === 0 || ahead >= place) return;
      place = ahead;
      onPhase({ phase: "waiting", ahead });
      await session.sync();
    }
  } catch (error) {
    // A turn is only advice. If the seat may really not vote, the record will say why.
    if (!isRefusal(error)) throw error;
  }
}

const isRefusal = (error: unknown): boolean =>
  error instanceof TacitError && error.origin === "server" && !isTransient(error);

const choiceFixed = (): TacitError =>
  new TacitError(
    "choice-fixed",
    "a vote was already sent from here and may have arrived; repeat that choice to finish it",
  );

function choiceIndexes(offered: string[][], names: string[]): number[] {
  if (names.length !== offered.length) {
    throw new TacitError(
      "bad-choice",
      `give one choice for each question: ${offered.length}, not ${names.length}`,
    );
  }
  return offered.map((choices, question) => {
    const index = choices.indexOf(names[question]?.trim().toLowerCase() ?? "");
    if (index >= 0) return index;
    throw new TacitError("bad-choice", `question ${question + 1} takes one of: ${choices.join(", ")}`);
  });
}
