import type { Median } from "#wasm/poll.js";
import { isolated } from "../polls/names.ts";
import { bars } from "./common.ts";
import type { RuleText } from "./types.ts";

export const median: RuleText<Median> = {
  template: { name: "Median grade", help: "Everyone gives a grade, and the middle one stands." },
  settings: {
    grades: {
      type: "list",
      label: "Grades",
      help: "One on each line, from the worst to the best.",
      usual: ["Poor", "Fair", "Good", "Very good", "Excellent"],
    },
  },
  isWeighted: true,
  ballot: ({ grades }) => ({ kind: "one", choices: grades }),
  inWords: () => "The middle grade is the outcome. If two share the middle, it is the lower.",
  reveals: { hidden: "the median grade, and no counts", counted: "the total for each grade" },
  outcome: (_rule, outcome) => `Median grade: ${isolated(outcome as string)}`,
  totals: ({ grades }, values) => bars(grades, values),
};
