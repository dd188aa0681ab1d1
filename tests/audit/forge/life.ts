import type { Terms } from "#wasm/poll.js";
import { CountedPoll } from "./counted.ts";
import type { Dice } from "./dice.ts";
import { HiddenPoll } from "./hidden.ts";
import type { ForgedPoll } from "./poll.ts";
import { DEADLINE } from "./terms.ts";

export const newPoll = (dice: Dice, terms: Terms): ForgedPoll =>
  terms.mode === "hidden" ? new HiddenPoll(dice, terms) : new CountedPoll(dice, terms);

/** An honest poll, from its first vote to its opening. */
export function decidedPoll(dice: Dice, terms: Terms) {
  const poll = newPoll(dice, terms);
  const seats = dice.shuffled([...terms.seats.keys()]);
  const voters = seats.splice(0, dice.between(terms.minTurnout, seats.length));
  for (const seat of voters) poll.voteAtRandom(seat);
  const again = dice.pick(voters);
  if (terms.mode === "counted" && terms.seats[again]?.kind !== "shared" && dice.oneIn(3))
    poll.voteAtRandom(again);
  for (const seat of seats) if (dice.oneIn(2)) poll.standAside(seat);
  if (terms.deadline && dice.oneIn(3)) poll.extend(DEADLINE + 1);
  if (terms.mainLane && seats.length === 0) return poll.open();
  poll.freeze(terms.closesEarly ? undefined : DEADLINE + 1);
  for (const closer of dice.shuffled([...terms.closers.keys()]).slice(0, terms.threshold)) poll.share(closer);
  return poll.open();
}

/** A poll in which everything is properly signed, but nobody asks what is allowed. */
export function lawlessPoll(dice: Dice, terms: Terms) {
  const poll = newPoll(dice, terms);
  const seats = dice.shuffled([...terms.seats.keys()]);
  const voters = seats.splice(0, dice.between(0, seats.length + 1));
  for (const seat of voters) poll.voteAtRandom(seat);
  if (terms.mode === "counted" && voters.length > 0 && dice.oneIn(3)) poll.voteAtRandom(dice.pick(voters));
  for (let left = dice.below(3); left > 0; left--) {
    dice.pick([
      () => poll.extend(DEADLINE + dice.below(3)),
      () => poll.standAside(dice.below(terms.seats.length + 1)),
      () => poll.standAside(seats.pop() ?? 0),
      () => poll.cancel(),
    ])();
  }
  const isCancelled = poll.record.state === "cancelled";
  if (!dice.oneIn(4)) poll.freeze(dice.pick([undefined, DEADLINE - 1, DEADLINE, DEADLINE + 2]));
  const shares = poll.record.freeze
    ? dice.pick([0, terms.threshold, terms.threshold, dice.below(4)])
    : Number(dice.oneIn(8));
  for (let j = 0; j < shares; j++) poll.share(dice.oneIn(10) ? 0 : j);
  if (isCancelled !== dice.oneIn(8)) return poll.seal();
  return dice.oneIn(2) ? poll.open() : poll;
}
