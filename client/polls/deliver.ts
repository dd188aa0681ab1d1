// Getting a stored choice into the record, whatever other voters and other windows do meanwhile.

import type { Retry, Vote } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import { hasCode, isTransient, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { type Pending, readHistory } from "./history.ts";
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

export interface Attempt {
  onPhase?: (phase: VotePhase) => void;
  /** The person chose just now, so the choice outranks any ballot that their seat has cast elsewhere. */
  isFresh: boolean;
  /** What was waiting to be cast when the attempt began. */
  chosen?: Pending;
}

/** The number of the seat's next ballot, in a counted poll. */
export function nextNumber({ progress: { count } }: Snapshot, seat: number): number | undefined {
  return count && (count.cast[seat] ?? 0) + 1;
}

export async function deliver(
  held: HeldSeat,
  { onPhase = () => {}, isFresh, chosen }: Attempt,
): Promise<string> {
  const { session, seat } = held;
  const { core, store } = session.device;
  const isCounted = session.description.terms.mode === "counted";
  let hasTurn = false;
  let refusal: { head: string; error: unknown } | undefined;
  for (;;) {
    const before = (await readHistory(store, session.link.manifestHash)).seats[seat];
    const isFirstBallot = session.snapshot().isSkipped && !before?.receipt && !before?.pending?.vote;
    const snapshot = isFirstBallot && isFresh ? session.snapshot() : await session.sync();
    const { receipt, pending, number: receipted = 0 } = snapshot.history.seats[seat] ?? {};
    if (!pending && receipt) {
      if (receipted >= (chosen?.number ?? 0)) return receipt;
      throw new TacitError(
        "old-ballot",
        "this choice was dropped in another window, and the earlier ballot stands",
      );
    }
    if (!pending) throw new TacitError("already-voted", "this seat's vote was settled in another window");
    // A step that another window built meanwhile may follow a newer head, which would look like a fork.
    if (pending.vote?.step !== before?.pending?.vote?.step) {
      await session.sync();
      continue;
    }

    const retry = await nextMove(held, snapshot, pending, isFresh);
    // A refusal that the record does not explain would only be repeated.
    if (refusal?.head === snapshot.progress.head) throw refusal.error;
    if (retry === "rebuild" && !hasTurn && !isCounted) {
      await waitForTurn(held, onPhase);
      hasTurn = true;
      continue;
    }
    hasTurn = false;

    onPhase({ phase: "sealing" });
    const { vote, number } = (retry === "rebuild" ? await build(held, snapshot, pending) : pending) ?? {};
    if (!vote) continue;
    onPhase({ phase: "sending" });
    try {
      const { receipt } = await (isCounted
        ? call(session.link, pollRoutes.cast, { seat, ...vote })
        : call(session.link, pollRoutes.vote, vote));
      await core.checkReceipt(session.snapshot().verified, vote.step, receipt);
      await session.remember(({ seats }) => {
        // Another window may have gone on to a later ballot.
        const now = seats[seat];
        if ((now?.number ?? 0) > (number ?? 0)) return;
        const later = (now?.pending?.number ?? 0) > (number ?? 0) ? now?.pending : undefined;
        seats[seat] = { receipt, number, pending: later };
      });
      return receipt;
    } catch (error) {
      if (!isRefusal(error)) throw error;
      // Other seats' ballots explain nothing, so they must not keep a refused one going round.
      if (isCounted && refusal) throw error;
      refusal = { head: snapshot.progress.head, error };
    }
  }
}

async function nextMove(
  { session, seat }: HeldSeat,
  snapshot: Snapshot,
  pending: Pending,
  isFresh: boolean,
): Promise<Retry> {
  if (!pending.vote) {
    if (isFresh || pending.number === nextNumber(snapshot, seat)) return "rebuild";
    throw new TacitError("old-ballot", "this seat has voted on another device since this choice was made");
  }
  return session.device.core.retry(snapshot.verified, pending.vote.step).catch((error: unknown) => {
    if (isFresh && hasCode(error, "old-ballot")) return "rebuild";
    throw error;
  });
}

/** Builds a vote and stores it before it can be sent. Gives none if another window got there first. */
async function build(
  { session, seat, secret }: HeldSeat,
  snapshot: Snapshot,
  { choices, vote: replaced }: Pending,
): Promise<Pending | undefined> {
  const vote: Vote = await session.device.core.vote(snapshot.verified, secret, choices);
  return session.remember(({ seats }) => {
    const pending = seats[seat]?.pending;
    if (!pending || pending.vote?.step !== replaced?.step || String(pending.choices) !== String(choices))
      return;
    return Object.assign(pending, { vote, number: nextNumber(snapshot, seat) });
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
