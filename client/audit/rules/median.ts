import { item, sum, times } from "../lists.ts";
import type { Reader } from "../reader.ts";
import { binomial, Weights } from "./bounds.ts";
import { added, checkOptions, oneTable } from "./common.ts";
import type { RuleFor, Tally, Voter } from "./rule.ts";

const MAX_GRADES = 11;

export function readMedian(reader: Reader): RuleFor {
  const grades = reader.list(reader.string, MAX_GRADES);
  return (seats) => {
    checkOptions(grades, MAX_GRADES);
    return {
      hidden: () => oneTable(tally(seats, grades.length), (grade) => item(grades, grade)),
      counted: {
        answer: { kind: "one-of", size: grades.length },
        factor: "weight",
        outcome: (t) => grades.findLast((_, g) => 2 * sum(t.slice(g)) > sum(t)) ?? item(grades, 0),
      },
    };
  };
}

function tally(seats: Voter[], N: number): Tally {
  const weights = new Weights(seats);
  return {
    choices: N,
    outcomes: N,
    neutral: times(N - 1, () => 0),
    summary: (i, { weight }) => times(N - 1, (g) => (i > g ? weight : -weight)),
    combine: added,
    decide: (x) => x.filter((component) => component > 0).length,
    size: (v) => {
      const totals = weights.spreads(N, 2, seats.length - v);
      return { totals, entries: Math.min(totals, binomial(weights.units(v) + N, N - 1)) };
    },
  };
}
