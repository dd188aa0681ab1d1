import type { Score } from "#wasm/poll.js";
import { bars, OPTIONS, TIES, WINNERS, whoWins, winnersInWords } from "./common.ts";
import type { RuleText } from "./types.ts";

export const score: RuleText<Score> = {
  template: { name: "Scores", help: "Give each option a score; the highest total wins." },
  settings: { options: OPTIONS, most: { type: "number", label: "Top score", usual: 5 }, winners: WINNERS },
  isWeighted: true,
  ballot: ({ options, most }) => ({ kind: "scores", options, most }),
  inWords: ({ most, winners }) =>
    `Score each option from 0 to ${most}. ${whoWins(winners, "the highest total")} ${TIES}`,
  reveals: { counted: "each option's total score" },
  outcome: ({ winners }, outcome) => winnersInWords(outcome, winners),
  totals: ({ options }, values) => bars(options, values),
};
