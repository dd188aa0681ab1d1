import { sum } from "../lists.ts";
import type { Reader } from "../reader.ts";
import { Weights } from "./bounds.ts";
import { added, checkOptions, MAX_OPTIONS, oneTable } from "./common.ts";
import type { RuleFor, Tally, Voter } from "./rule.ts";

const MAX_HIDDEN_OPTIONS = 10;

export function readPickOne(reader: Reader): RuleFor {
  const options = reader.list(reader.string, MAX_OPTIONS);
  return (seats) => {
    checkOptions(options, MAX_OPTIONS);
    return {
      hidden: () => {
        checkOptions(options, MAX_HIDDEN_OPTIONS);
        return oneTable(tally(seats, options.length), (set) => options.filter((_, i) => (set >> i) & 1));
      },
      counted: {
        answer: { kind: "one-of", size: options.length },
        factor: "weight",
        outcome: (t) => options.filter((_, i) => t[i] === Math.max(1, ...t)),
      },
    };
  };
}

function tally(seats: Voter[], N: number): Tally {
  const weights = new Weights(seats);
  const neutral = new Array<number>(N).fill(0);
  return {
    choices: N,
    outcomes: 2 ** N,
    neutral,
    summary: (choice, { weight }) => neutral.with(choice, weight),
    combine: (x, y) => {
      const both = added(x, y);
      const least = Math.min(...both);
      return both.map((value) => value - least);
    },
    decide: (x) => {
      const largest = Math.max(...x);
      return sum(x.map((value, i) => (value === largest ? 2 ** i : 0)));
    },
    size: (v) => {
      const totals = weights.spreads(N, N, seats.length - v);
      const units = BigInt(weights.units(v));
      const apart = (units + 2n) ** BigInt(N) - (units + 1n) ** BigInt(N);
      return { totals, entries: Math.min(totals, Number(apart)) };
    },
  };
}
