import { pairIndex } from "../counted/answers.ts";
import { item, times } from "../lists.ts";
import type { Reader } from "../reader.ts";
import { checkOptions, checkRange, MAX_OPTIONS } from "./common.ts";
import type { RuleFor } from "./rule.ts";

const MAX_SCORE = 100;
const MAX_RANKED = 10;

/** Approval, where `most` limits the picks, and score, where it limits each score. */
export function readRated(reader: Reader, kind: "up-to" | "numbers"): RuleFor {
  const [options, most, winners] = [reader.list(reader.string, MAX_OPTIONS), reader.u32(), reader.u32()];
  return () => {
    const size = options.length;
    checkOptions(options, MAX_OPTIONS);
    checkRange(most, kind === "up-to" ? size : MAX_SCORE, "the most that a seat may give");
    checkRange(winners, size - 1, "the number of winners");
    const outcome = (t: number[]): string[] => {
      const descending = t.toSorted((a, b) => b - a);
      const bar = Math.max(1, item(descending, winners - 1));
      return options.filter((_, i) => item(t, i) >= bar);
    };
    return { counted: { answer: { kind, size, most }, factor: "weight", outcome } };
  };
}

export function readRanking(reader: Reader): RuleFor {
  const [options, winners] = [reader.list(reader.string, MAX_RANKED), reader.u32()];
  return () => {
    const size = options.length;
    checkOptions(options, MAX_RANKED);
    checkRange(winners, size - 1, "the number of winners");
    const outcome = (t: number[]): string[] => {
      const losers = schulzeLosers(size, t, winners);
      return options.filter((_, i) => !losers.includes(i));
    };
    return { counted: { answer: { kind: "order", size }, factor: "weight", outcome } };
  };
}

function schulzeLosers(size: number, totals: number[], winners: number): number[] {
  const all = times(size, (option) => option);
  const d = (i: number, j: number): number => (i === j ? 0 : item(totals, pairIndex(size, i, j)));
  const paths = all.map((i) => all.map((j) => (d(i, j) > d(j, i) ? d(i, j) : 0)));
  const p = (i: number, j: number): number => item(item(paths, i), j);
  for (const via of all) {
    for (const i of all) {
      for (const j of all) item(paths, i)[j] = Math.max(p(i, j), Math.min(p(i, via), p(via, j)));
    }
  }
  // Beating is transitive whatever the totals, so each round finds a winner.
  let rest = all;
  while (size - rest.length < winners) {
    rest = rest.filter((j, _, rivals) => rivals.some((i) => p(i, j) > p(j, i)));
  }
  return rest;
}
