import { item } from "../lists.ts";
import type { Reader } from "../reader.ts";
import { demand } from "../refusal.ts";
import { checkName } from "../text.ts";
import { added, first, oneTable } from "./common.ts";
import type { CountedForm, Outcome, RuleFor, Tally } from "./rule.ts";

const tally = (n: number, decide: (yes: number) => number, entries: (v: number) => number): Tally => ({
  choices: 2,
  outcomes: n + 1,
  neutral: [0],
  summary: (choice) => [1 - choice],
  combine: added,
  decide: (x) => decide(first(x)),
  size: (v) => ({ totals: n - v + 1, entries: entries(v) }),
});

const counted = (outcome: (yes: number) => Outcome): CountedForm => ({
  answer: { kind: "one-of", size: 2 },
  factor: "one",
  outcome: (t) => outcome(first(t)),
});

const itself = (yes: number): number => yes;

export const readYesCount =
  (): RuleFor =>
  ({ length: n }) => ({
    hidden: () =>
      oneTable(
        tally(n, itself, (v) => n - v + 1),
        itself,
      ),
    counted: counted(itself),
  });

export function readTruthTable(reader: Reader): RuleFor {
  const rows = reader.list(reader.string);
  return ({ length: n }) => {
    demand(rows.length === n + 1, "a truth table does not have one row more than there are seats");
    demand(!rows.includes(""), "a row is empty");
    for (const text of rows) checkName(text, "a row");
    const row = (yes: number): string => item(rows, yes);
    return {
      hidden: () => {
        const numbers = rows.map((text) => rows.indexOf(text));
        const runs = distinctRuns(numbers);
        return oneTable(
          tally(
            n,
            (yes) => item(numbers, yes),
            (v) => item(runs, v),
          ),
          row,
        );
      },
      counted: counted(row),
    };
  };
}

/** How many different runs there are of one row, of two rows, and so on. */
function distinctRuns(rows: number[]): number[] {
  const counts: number[] = [];
  // For each starting row, a number that stands for the run from there.
  let runs = rows;
  while (runs.length > 0) {
    const length = counts.push(new Set(runs).size);
    const names = new Map<number, number>();
    runs = runs.slice(0, -1).map((run, start) => {
      const longer = run * rows.length + item(rows, start + length);
      const name = names.get(longer) ?? names.size;
      names.set(longer, name);
      return name;
    });
  }
  return counts;
}
