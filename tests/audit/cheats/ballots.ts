import type { Rule, Terms } from "#wasm/poll.js";
import { type BallotCheat, CountedPoll } from "../forge/counted.ts";
import type { Dice } from "../forge/dice.ts";
import { asking, closersOf, DEADLINE, labels, MAJORITY, seatsOf, termsOf } from "../forge/terms.ts";
import { shifted } from "./steps.ts";
import type { Recipes } from "./vector.ts";

const SUM = { kind: "sum", most: 5, unit: "" } satisfies Rule;
const RANKING: Rule = { kind: "ranking", options: labels(3), winners: 1 };

export const countedPoll = (dice: Dice, changes: Partial<Terms> = {}) =>
  new CountedPoll(dice, termsOf({ mode: "counted", ...asking(SUM), ...changes }));

const ballot = (rule: Rule, numbers: number[], cheat?: BallotCheat) => (dice: Dice) =>
  countedPoll(dice, asking(rule)).vote(0, numbers, cheat);

const voted = (dice: Dice) => countedPoll(dice).vote(0, [2]).vote(1, [3]);

export const ballots: Recipes = {
  "a number above its range": ["bad-proof", ballot(SUM, [6])],
  "two votes for yes, and minus one for no": ["bad-proof", ballot(MAJORITY, [2, -1])],
  "both yes and no": ["bad-proof", ballot(MAJORITY, [1, 1])],
  "more approvals than allowed": [
    "bad-proof",
    ballot({ kind: "approval", options: labels(2), atMost: 1, winners: 1 }, [1, 1, 0]),
  ],
  "a ranking in a cycle": ["bad-proof", ballot(RANKING, [1, 0, 0, 1, 1, 0])],
  "a ranking whose ties are not transitive": ["bad-proof", ballot(RANKING, [1, 0, 0, 0, 0, 0])],
  "an entry that holds another number than its bits": [
    "bad-proof",
    ballot(SUM, [5], { entries: shifted(1) }),
  ],
  "an entry with a bad first point": ["bad-proof", ballot(SUM, [5], { entries: shifted(0) })],
  "an entry with a bad filler lane": [
    "bad-proof",
    (dice) =>
      countedPoll(dice, { closers: closersOf(3), threshold: 2 }).vote(0, [1], { entries: shifted(2) }),
  ],
  "a commitment to other bits": ["bad-proof", ballot(MAJORITY, [1, 0], { committed: [0n, 1n] })],
  "a ballot by someone without the seat's secret": ["bad-proof", ballot(SUM, [1], { secret: 5n })],
  "a first ballot with the number 2": ["skipped-ballot", ballot(SUM, [1], { number: 2 })],
  "a second ballot from a shared seat": [
    "already-voted",
    (dice) =>
      countedPoll(dice, { seats: seatsOf(2, () => ({ kind: "shared" })) })
        .vote(0, [1])
        .vote(0, [2]),
  ],
  "an eleventh ballot": [
    "no-more-ballots",
    (dice) => labels(11).reduce((poll) => poll.vote(0, [1]), countedPoll(dice, asking({ ...SUM, most: 1 }))),
  ],
  "sums that leave a ballot out": [
    "wrong-sums",
    (dice) => {
      const poll = voted(dice);
      poll.counted.delete(1);
      return poll.close().open();
    },
  ],
  "a counted poll frozen because everyone has voted": [
    "too-early",
    (dice) => voted(dice).freeze(DEADLINE - 1),
  ],
  "a wrong total": ["wrong-outcome", (dice) => voted(dice).close().open({ misstated: 1 })],
  "totals under the tag of a hidden poll's opening": [
    "malformed",
    (dice) => voted(dice).close().open({ tag: 0 }),
  ],
  "a summary with other totals": [
    "wrong-summary",
    (dice) => ({ record: { ...voted(dice).close().open().record, totals: [[4]] } }),
  ],
};
