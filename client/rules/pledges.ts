import type { Pledges } from "#wasm/poll.js";
import { amount, UNIT } from "./common.ts";
import type { RuleText } from "./types.ts";

export const pledges: RuleText<Pledges> = {
  template: { name: "Pledges", help: "Whether private pledges reach a target." },
  settings: {
    target: { type: "number", label: "Target" },
    most: { type: "number", label: "Largest pledge" },
    step: { type: "number", label: "In steps of", usual: 1 },
    unit: UNIT,
  },
  isWeighted: false,
  ballot: ({ most, step, unit }) => ({ kind: "amount", from: 0, to: most, step, unit }),
  inWords: ({ target, unit }) =>
    `The target is reached if the pledges add up to at least ${amount(target, unit)}.`,
  reveals: { hidden: "whether the target was reached, and not the total", counted: "the total pledged" },
  outcome: (_rule, outcome) => (outcome === "reached" ? "Target reached" : "Target not reached"),
  totals: ({ target, step, unit }, [steps = 0]) => ({
    kind: "bars",
    unit,
    rows: [
      { key: "pledged", label: "Pledged", value: steps * step },
      { key: "target", label: "Target", value: target },
    ],
  }),
};
