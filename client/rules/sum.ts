import type { Sum } from "#wasm/poll.js";
import { amount, UNIT } from "./common.ts";
import type { RuleText } from "./types.ts";

export const sum: RuleText<Sum> = {
  template: { name: "Sum and average", help: "Of private numbers, such as salaries." },
  settings: { most: { type: "number", label: "Largest number allowed", usual: 2 ** 24 }, unit: UNIT },
  isWeighted: true,
  ballot: ({ most, unit }) => ({ kind: "amount", from: 0, to: most, step: 1, unit }),
  inWords: () => "The numbers are added up.",
  reveals: {
    counted: "the sum and the average, from which all the others together could work out your number",
  },
  outcome: ({ unit }, outcome) => `The sum is ${amount(outcome as number, unit)}`,
  totals({ unit }, [total = 0], voters) {
    const weight = voters.reduce((all, voter) => all + voter.weight, 0);
    return {
      kind: "figures",
      unit,
      rows: [
        { key: "sum", label: "Sum", value: total },
        { key: "average", label: "Average", value: total / weight },
      ],
    };
  },
};
