import type { Description } from "#wasm/poll.js";
import { hasCode, TacitError } from "../errors.ts";
import { readChoices } from "../rules/choices.ts";
import { type Attempt, deliver, type HeldSeat, nextNumber, type VotePhase } from "./deliver.ts";
import { type Pending, readHistory } from "./history.ts";
import { sendNotice } from "./notices.ts";
import type { PollSession } from "./session.ts";

export type { HeldSeat, VotePhase };

export async function holdSeat(session: PollSession, seat: number): Promise<HeldSeat> {
  const secret = await session.device.core.exportSeatSecret(
    session.snapshot().verified,
    session.link.access,
    seat,
  );
  return { session, seat, secret };
}

/** Votes, with one choice in words for each question. Resolves with the receipt, once it is checked and stored. */
export async function vote(
  held: HeldSeat,
  texts: string[],
  onPhase?: (phase: VotePhase) => void,
): Promise<string> {
  return castChoices(held, readChoices(held.session.description, texts), onPhase);
}

/** `vote`, with the choices of all questions as the core takes them. */
export async function castChoices(
  held: HeldSeat,
  choices: number[],
  onPhase?: (phase: VotePhase) => void,
): Promise<string> {
  const { session, seat } = held;
  const canVoteAgain = ballotsAllowed(session.description, seat) > 1;
  const differs = (pending?: Pending): boolean =>
    Boolean(pending?.vote) && String(pending?.choices) !== String(choices);
  // Otherwise the server would hold two ballots of one number, and could pick between them.
  if (canVoteAgain && differs((await session.remember(({ seats }) => seats[seat]))?.pending)) {
    await resumeVote(held).catch((error: unknown) => {
      if (!hasCode(error, "old-ballot")) throw error;
    });
  }
  const chosen = await session.remember(({ seats }) => {
    const { receipt, pending, number: receipted = 0 } = seats[seat] ?? {};
    if (receipt && !canVoteAgain)
      throw new TacitError("already-voted", "this seat has already voted, and a vote is final");
    if (differs(pending)) throw choiceFixed();
    // The snapshot may be older than the seat's last receipt.
    const next = nextNumber(session.snapshot(), seat);
    const chosen = {
      ...(pending?.vote ? pending : { number: next && Math.max(next, receipted + 1) }),
      choices,
    };
    seats[seat] = { ...seats[seat], pending: chosen };
    return { ...chosen };
  });
  return settle(held, { onPhase, isFresh: true, chosen });
}

/** Carries a vote that this device has begun through to its receipt. */
export async function resumeVote(held: HeldSeat, onPhase?: (phase: VotePhase) => void): Promise<string> {
  const { device, link } = held.session;
  const chosen = (await readHistory(device.store, link.manifestHash)).seats[held.seat]?.pending;
  return settle(held, { onPhase, isFresh: false, chosen });
}

/** Anyone in a group can use a shared seat, so its first ballot is final. */
export function ballotsAllowed({ terms, ballotsPerSeat }: Description, seat: number): number {
  return terms.seats[seat]?.kind === "shared" ? 1 : ballotsPerSeat;
}

async function settle(held: HeldSeat, attempt: Attempt): Promise<string> {
  try {
    return await deliver(held, attempt);
  } catch (error) {
    // Only the verified record, never the server's word, shows that the choice is of no more use.
    if (
      hasCode(
        error,
        "already-voted",
        "old-ballot",
        "no-more-ballots",
        "stood-aside",
        "voting-closed",
        "cancelled",
        "bad-choice",
      ) &&
      error.origin === "device"
    ) {
      const isFinal = !hasCode(error, "old-ballot", "bad-choice");
      await held.session.remember(({ seats }) => {
        // Another window may have made a new choice since, of which this error says nothing.
        const isSame = String(seats[held.seat]?.pending?.choices) === String(attempt.chosen?.choices);
        if (isFinal || isSame) delete seats[held.seat]?.pending;
      });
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

const choiceFixed = (): TacitError =>
  new TacitError(
    "choice-fixed",
    "a vote was already sent from here and may have arrived; repeat that choice to finish it",
  );
