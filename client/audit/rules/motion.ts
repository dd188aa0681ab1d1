import { item, sum } from "../lists.ts";
import type { Reader } from "../reader.ts";
import { gcd, Weights } from "./bounds.ts";
import { checkRange, first, oneTable, passedIf } from "./common.ts";
import type { RuleFor, Tally, Voter } from "./rule.ts";

const [YES, NO] = [0, 1];
const VETOED = [0, 0, 1];

export function readMotion(reader: Reader): RuleFor {
  const isStrict = reader.variant([true, false]);
  const [a, d] = [reader.u32(), reader.u32()];
  const of = reader.variant(["cast", "voters", "seats"]);
  const choices = reader.bool() ? 3 : 2;
  return (seats) => {
    checkRange(d, 1_000, "a denominator");
    checkRange(a, isStrict ? d - 1 : d, "a numerator");
    const leads = { cast: [d - a, -a, 0], voters: [d - a, -a, -a], seats: [d, 0, 0] }[of].slice(0, choices);
    const bar = (of === "seats" ? a * sum(seats.map(({ weight }) => weight)) : 0) + Number(isStrict);
    return {
      hidden: () => oneTable(tally(seats, leads, bar), (number) => passedIf(number === 1)),
      counted: {
        answer: { kind: "one-of", size: choices },
        factor: "weight",
        vetoEntry: seats.some(({ veto }) => veto) ? NO : undefined,
        outcome: (t) => {
          const lead = sum(leads.map((each, choice) => each * item(t, choice)));
          return passedIf(first(t) > 0 && lead >= bar && (t[choices] ?? 0) === 0);
        },
      },
    };
  };
}

function tally(seats: Voter[], leads: number[], bar: number): Tally {
  const weights = new Weights(seats);
  const [gain, loss] = [item(leads, YES), -item(leads, NO)];
  const vetoes = Number(seats.some(({ veto }) => veto));
  const sums = (values: number[], i: number, span: number): number => {
    const spacing = weights.gcd * values.map((value) => value - gain).reduce(gcd);
    return Math.min(Math.floor(span / spacing) + 1, weights.ways(new Set(values).size, i));
  };
  return {
    choices: leads.length,
    outcomes: 2,
    neutral: [0, 0, 0],
    summary: (choice, { weight, veto }) =>
      choice === NO && veto ? VETOED : [weight * item(leads, choice), Number(choice === YES), 0],
    combine: (x, y) =>
      x[2] === 1 || y[2] === 1 ? VETOED : [first(x) + first(y), Math.max(item(x, 1), item(y, 1)), 0],
    decide: (x) => Number(x[1] === 1 && first(x) >= bar),
    size: (v) => {
      const rest = seats.length - v;
      const [before, after] = [weights.heaviest(v), weights.heaviest(rest)];
      const span = Math.min(gain * before, bar + loss * after) - Math.max(-loss * before, bar - gain * after);
      const totals = 2 * sums([...leads, 0], rest, (gain + loss) * after) + 1;
      return { totals, entries: Math.min(totals, sums(leads, v, Math.max(span, 0)) + 2 + vetoes) };
    },
  };
}
