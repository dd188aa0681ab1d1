import type { Approval } from "#wasm/poll.js";
import { bars, OPTIONS, TIES, WINNERS, whoWins, winnersInWords } from "./common.ts";
import type { RuleText } from "./types.ts";

export const approval: RuleText<Approval> = {
  template: { name: "Pick several", help: "Approval voting: tick every option that you support." },
  settings: {
    options: OPTIONS,
    atMost: { type: "picks", label: "Most picks for each voter" },
    winners: WINNERS,
  },
  isWeighted: true,
  ballot: ({ options, atMost }) => ({ kind: "some", options, atMost }),
  inWords: ({ options, atMost, winners }) =>
    `Pick ${atMost < options.length ? `up to ${atMost}` : "as many as you like"}. ${whoWins(winners, "the most votes")} ${TIES}`,
  reveals: { counted: "the total for each option" },
  outcome: ({ winners }, outcome) => winnersInWords(outcome, winners),
  totals: ({ options }, values) => bars(options, values),
};
