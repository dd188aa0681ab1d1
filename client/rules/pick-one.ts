import type { PickOne } from "#wasm/poll.js";
import { bars, OPTIONS, TIES, winnersInWords } from "./common.ts";
import type { RuleText } from "./types.ts";

export const pickOne: RuleText<PickOne> = {
  template: { name: "Pick one", help: "The option with the most votes wins." },
  settings: { options: OPTIONS },
  isWeighted: true,
  ballot: ({ options }) => ({ kind: "one", choices: options }),
  inWords: () => `The option with the most votes wins. ${TIES}`,
  reveals: { hidden: "the winner or the tied winners, and no counts", counted: "the total for each option" },
  outcome: (_rule, outcome) => winnersInWords(outcome, 1),
  totals: ({ options }, values) => bars(options, values),
};
