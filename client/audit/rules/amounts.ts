import type { Reader } from "../reader.ts";
import { demand } from "../refusal.ts";
import { checkName } from "../text.ts";
import { checkRange, first, MAX_AMOUNT, MAX_LEVELS, maximum, oneTable } from "./common.ts";
import type { RuleFor, Tally } from "./rule.ts";

function stepsIn(range: number, step: number): number {
  demand(step > 0 && range % step === 0, "the step does not divide the range");
  return range / step;
}

export function readPledges(reader: Reader): RuleFor {
  const [target, most, step, unit] = [reader.u32(), reader.u32(), reader.u32(), reader.string()];
  return ({ length: n }) => {
    checkRange(most, MAX_AMOUNT, "the largest pledge");
    checkRange(target, most * n, "the target");
    checkName(unit, "a unit");
    const K = stepsIn(most, step);
    const goal = Math.ceil(target / step);
    const reachedIf = (isReached: boolean): string => (isReached ? "reached" : "missed");
    const tally: Tally = {
      choices: K + 1,
      outcomes: 2,
      neutral: [0],
      summary: (i) => [Math.min(i, goal)],
      combine: (x, y) => [Math.min(first(x) + first(y), goal)],
      decide: (x) => Number(first(x) === goal),
      size: (v) => {
        const totals = Math.min(K * (n - v), goal) + 1;
        return { totals, entries: Math.min(totals, K * v + 2) };
      },
    };
    return {
      hidden: () => {
        checkRange(K, MAX_LEVELS, "the number of steps in a hidden pledge");
        return oneTable(tally, (number) => reachedIf(number === 1));
      },
      counted: {
        answer: { kind: "numbers", size: 1, most: K },
        factor: "one",
        outcome: (t) => reachedIf(first(t) >= goal),
      },
    };
  };
}

export function readExtreme(reader: Reader, end: "lowest" | "highest"): RuleFor {
  const [from, to, step, unit] = [reader.u32(), reader.u32(), reader.u32(), reader.string()];
  return () => {
    const K = stepsIn(to - from, step);
    checkRange(K, MAX_LEVELS, "the number of steps in a scale");
    checkName(unit, "a unit");
    // Levels count towards the end that wins. The same function turns a level back into a choice.
    const level = (choice: number): number => (end === "lowest" ? K - choice : choice);
    const amount = (highest: number): number => from + level(highest) * step;
    return {
      hidden: () =>
        oneTable(
          maximum(K + 1, level, (highest) => highest),
          amount,
        ),
      counted: {
        answer: { kind: "one-of", size: K + 1 },
        factor: "one",
        outcome: (t) => amount(Math.max(...t.map((count, choice) => (count > 0 ? level(choice) : 0)))),
      },
    };
  };
}

export function readSum(reader: Reader): RuleFor {
  const [most, unit] = [reader.u32(), reader.string()];
  return () => {
    checkRange(most, MAX_AMOUNT, "the largest number");
    checkName(unit, "a unit");
    return { counted: { answer: { kind: "numbers", size: 1, most }, factor: "weight", outcome: first } };
  };
}
