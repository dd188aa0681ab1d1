import { amount, choiceBars } from "./common.ts";
import type { RuleText } from "./types.ts";

const CHOICES = ["yes", "no"];
const REVEALS = "how many said yes, and so how many said no";

export const yesCount: RuleText<object> = {
  template: { name: "Count the yeses", help: "The exact number of yes votes." },
  settings: {},
  isWeighted: false,
  ballot: () => ({ kind: "one", choices: CHOICES, areOurs: true }),
  inWords: () => "The outcome is the number of yes votes.",
  reveals: { hidden: REVEALS, counted: REVEALS },
  outcome: (_rule, outcome) => `${amount(outcome as number)} said yes`,
  totals: (_rule, values) => choiceBars(CHOICES, values),
};
