import { item } from "../lists.ts";
import { demand } from "../refusal.ts";
import { checkNames } from "../text.ts";
import type { HiddenForm, Outcome, Tally, Total } from "./rule.ts";

export const MAX_OPTIONS = 100;
export const MAX_AMOUNT = 2 ** 24;
export const MAX_LEVELS = 100;

export function checkRange(value: number, most: number, what: string): void {
  demand(value >= 1 && value <= most, `${what} is not from 1 to ${most}`);
}

export function checkOptions(options: string[], most: number): void {
  demand(options.length >= 2 && options.length <= most, `a question does not have 2 to ${most} options`);
  checkNames(options, "an option");
}

export const first = (numbers: number[]): number => item(numbers, 0);

export const added = (x: Total, y: Total): Total => x.map((value, index) => value + item(y, index));

export const passedIf = (passes: boolean): Outcome => (passes ? "passed" : "failed");

export const oneTable = (tally: Tally, outcome: (number: number) => Outcome): HiddenForm => ({
  tallies: [tally],
  outcome: (numbers) => outcome(first(numbers)),
});

/** A table whose total is the highest of the levels, from 0, that the choices stand for. */
export const maximum = (
  levels: number,
  level: (choice: number) => number,
  decide: (highest: number) => number,
): Tally => ({
  choices: levels,
  outcomes: levels,
  neutral: [0],
  summary: (choice) => [level(choice)],
  combine: (x, y) => [Math.max(first(x), first(y))],
  decide: (total) => decide(first(total)),
  size: () => ({ entries: levels, totals: levels }),
});
