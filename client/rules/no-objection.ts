import { choiceBars, verdict } from "./common.ts";
import type { RuleText } from "./types.ts";

const CHOICES = ["agree", "object"];

export const noObjection: RuleText<object> = {
  template: { name: "Nobody objects", help: "Passes unless someone objects." },
  settings: {},
  isWeighted: false,
  ballot: () => ({ kind: "one", choices: CHOICES, areOurs: true }),
  inWords: () => "Passes unless someone objects.",
  reveals: { hidden: "whether anyone objected, and not who or how many", counted: "how many objected" },
  outcome: verdict,
  totals: (_rule, values) => choiceBars(CHOICES, values),
};
