import type { Ranking } from "#wasm/poll.js";
import { OPTIONS, TIES, WINNERS, winnersInWords } from "./common.ts";
import type { RuleText } from "./types.ts";

export const ranking: RuleText<Ranking> = {
  template: { name: "Ranking", help: "Put up to 10 options in order, with ties if you like." },
  settings: { options: OPTIONS, winners: WINNERS },
  isWeighted: true,
  ballot: ({ options }) => ({ kind: "order", options }),
  inWords: ({ winners }) =>
    `Rank the options. They are compared two at a time, and the Schulze method picks ${winners === 1 ? "the winner" : `${winners} winners`}. ${TIES}`,
  reveals: {
    counted: "the total that ranked each option above each other one; no single ranking is opened",
  },
  outcome: ({ winners }, outcome) => winnersInWords(outcome, winners),
  totals({ options }, values) {
    const others = options.length - 1;
    const above = options.map((_option, one) =>
      values.slice(one * others, (one + 1) * others).toSpliced(one, 0, 0),
    );
    return { kind: "pairs", options, above };
  },
};
