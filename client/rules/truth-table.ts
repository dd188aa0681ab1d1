import type { TruthTable } from "#wasm/poll.js";
import { isolated } from "../polls/names.ts";
import { choiceBars } from "./common.ts";
import type { RuleText } from "./types.ts";

const CHOICES = ["yes", "no"];

const passesIf = (holds: boolean): string => (holds ? "passed" : "failed");

/** Each gives the outcome for so many yes votes among so many seats. */
export const TABLE_PRESETS = {
  and: (yeses: number, seats: number) => passesIf(yeses === seats),
  or: (yeses: number) => passesIf(yeses > 0),
  majority: (yeses: number, seats: number) => passesIf(2 * yeses > seats),
  parity: (yeses: number) => (yeses % 2 === 1 ? "odd" : "even"),
} satisfies Record<string, (yeses: number, seats: number) => string>;

export type TablePreset = keyof typeof TABLE_PRESETS;

export const presetTable = (preset: TablePreset, seats: number): string[] =>
  Array.from({ length: seats + 1 }, (_row, yeses) => TABLE_PRESETS[preset](yeses, seats));

export const truthTable: RuleText<TruthTable> = {
  template: { name: "Your own rule", help: "A truth table: an outcome for each number of yes votes." },
  settings: { outcomes: { type: "truth-table", label: "Outcome for each number of yes votes" } },
  isWeighted: false,
  ballot: () => ({ kind: "one", choices: CHOICES, areOurs: true }),
  inWords: ({ outcomes }) =>
    `The outcome follows from the number of yes votes: ${rowsInWords(outcomes)}. Staying away counts as no.`,
  reveals: {
    hidden: "the outcome, and of the number of yes votes only what that implies",
    counted: "how many said yes and how many no",
  },
  outcome: (_rule, outcome) => `Outcome: ${isolated(outcome as string)}`,
  totals: (_rule, values) => choiceBars(CHOICES, values),
};

/** Every row, since the organiser wrote them and a voter must see what they could single out. */
function rowsInWords(outcomes: string[]): string {
  const quoted = (row: number): string => `“${isolated(outcomes[row] ?? "")}”`;
  const alternates = outcomes.length > 3 && outcomes.every((each, row) => each === outcomes[row % 2]);
  if (alternates && outcomes[0] !== outcomes[1])
    return `${quoted(0)} if it is even, ${quoted(1)} if it is odd`;
  const starts = outcomes.flatMap((each, row) => (each === outcomes[row - 1] ? [] : [row]));
  const runs = starts.map((first, run) => {
    const last = (starts[run + 1] ?? outcomes.length) - 1;
    return `${quoted(first)} for ${first === last ? first : `${first} to ${last}`}`;
  });
  return runs.join(", ");
}
