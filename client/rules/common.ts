import type { Outcome } from "#wasm/poll.js";
import { isolated } from "../polls/names.ts";
import type { Ballot, Setting, Totals } from "./types.ts";

export const OPTIONS: Setting = { type: "list", label: "Options", help: "One on each line." };
export const WINNERS: Setting = { type: "number", label: "Number of winners", usual: 1 };
export const UNIT: Setting = {
  type: "text",
  label: "Unit (optional)",
  help: "Such as euros or hours.",
  usual: "",
};

export const CHOICE_LABELS = new Map([
  ["yes", "Yes"],
  ["no", "No"],
  ["abstain", "Abstain"],
  ["agree", "No objection"],
  ["object", "I object"],
]);

export const choiceLabels = ({ choices, areOurs }: Extract<Ballot, { kind: "one" }>): string[] =>
  choices.map((choice) => (areOurs && CHOICE_LABELS.get(choice)) || choice);

export const amount = (value: number, unit = ""): string =>
  `${value.toLocaleString("en-GB", { maximumFractionDigits: 2 })} ${isolated(unit)}`.trim();

export const verdict = (_rule: unknown, outcome: Outcome): string =>
  outcome === "passed" ? "Passed" : "Failed";

/** Every name, however many: an outcome is never cut short. */
export const allOf = (names: string[]): string => new Intl.ListFormat("en-GB").format(names.map(isolated));

export function winnersInWords(outcome: Outcome, wanted: number): string {
  const winners = outcome as string[];
  if (winners.length === 0) return "No winner";
  if (winners.length <= wanted) return `${allOf(winners)} ${winners.length === 1 ? "wins" : "win"}`;
  return wanted === 1
    ? `A tie between ${allOf(winners)}`
    : `${allOf(winners)}, with a tie for the last of ${wanted} places`;
}

export const whoWins = (winners: number, what: string): string =>
  winners === 1 ? `The option with ${what} wins.` : `The ${winners} options with ${what} win.`;
export const TIES = "A tie is declared, not broken.";

export function bars(keys: string[], values: number[], label = (key: string): string => key): Totals {
  return {
    kind: "bars",
    rows: keys.map((key, index) => ({ key, label: label(key), value: values[index] ?? 0 })),
  };
}

/** For choices whose names are ours. */
export const choiceBars = (choices: string[], values: number[]): Totals =>
  bars(choices, values, (choice) => CHOICE_LABELS.get(choice) ?? choice);
