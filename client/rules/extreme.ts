import type { Scale } from "#wasm/poll.js";
import { amount, bars, UNIT } from "./common.ts";
import type { RuleText } from "./types.ts";

function extreme(end: "lowest" | "highest", template: RuleText<Scale>["template"]): RuleText<Scale> {
  return {
    template,
    settings: {
      from: { type: "number", label: "From", usual: 0 },
      to: { type: "number", label: "To" },
      step: { type: "number", label: "In steps of", usual: 1 },
      unit: UNIT,
    },
    isWeighted: false,
    ballot: ({ from, to, step, unit }) => ({ kind: "amount", from, to, step, unit }),
    inWords: () => `The ${end} answer is the outcome.`,
    reveals: { hidden: `the ${end} answer, and not who gave it`, counted: "how many gave each answer" },
    outcome: ({ unit }, outcome) => `The ${end} answer is ${amount(outcome as number, unit)}`,
    totals: ({ from, step, unit }, values) =>
      bars(
        values.map((_value, index) => String(from + index * step)),
        values,
        (key) => amount(Number(key), unit),
      ),
  };
}

export const lowest = extreme("lowest", {
  name: "Lowest answer",
  help: "Such as a budget that everyone can afford.",
});
export const highest = extreme("highest", {
  name: "Highest answer",
  help: "Such as the longest that anyone needs.",
});
