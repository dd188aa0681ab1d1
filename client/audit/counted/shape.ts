import { widthOf } from "../lanes.ts";
import { sum, times } from "../lists.ts";
import { demand } from "../refusal.ts";
import type { Factor, Rule, Voter } from "../rules/rule.ts";
import type { Terms } from "../terms.ts";
import { type Answer, entriesOf, spellingOf } from "./answers.ts";

const MAX_BALLOT_POINTS = 5_000;
const MAX_POLL_POINTS = 2_500_000;
const MAX_BOUNDS = 2 ** 40 - 1;
const MAX_BALLOTS = 10;

/** What one total adds up. */
export interface Column {
  question: number;
  /** Among all of a ballot's entries. */
  entry: number;
  most: number;
  factor: Factor;
}

/** What all ballots of a poll have in common. */
export interface Shape {
  answers: Answer[];
  entries: number;
  bits: number;
  points: number;
  columns: Column[];
  /** Of a seat that is not shared. */
  allowance: number;
}

export const factorOf = (factor: Factor, seat: Voter): number =>
  ({ weight: seat.weight, one: 1, veto: Number(seat.veto) })[factor];

/** The most that each total can be, if these seats vote. */
export function boundsOf(columns: Column[], seats: Voter[]): number[] {
  const ofAll = (factor: Factor): number => sum(seats.map((seat) => factorOf(factor, seat)));
  const factors = { weight: ofAll("weight"), one: ofAll("one"), veto: ofAll("veto") };
  return columns.map(({ most, factor }) => most * factors[factor]);
}

/** Refuses a poll that is over the limits. */
export function boundedShape(terms: Terms, rules: Rule[]): Shape {
  const columns: Column[] = [];
  let entries = 0;
  for (const [question, { counted }] of rules.entries()) {
    const { answer, factor, vetoEntry } = counted;
    const { count, most } = entriesOf(answer);
    columns.push(...times(count, (index) => ({ question, entry: entries + index, most, factor })));
    if (vetoEntry !== undefined) columns.push({ question, entry: entries + vetoEntry, most, factor: "veto" });
    entries += count;
  }
  const answers = rules.map(({ counted }) => counted.answer);
  const bits = answers.flatMap(spellingOf).flat().length;
  const points = Math.max(entries * widthOf(terms) + 7, bits + 4);
  const allowance = Math.min(MAX_BALLOTS, Math.floor(MAX_POLL_POINTS / (points * terms.seats.length)));
  demand(points <= MAX_BALLOT_POINTS, "a ballot would be too long");
  demand(allowance > 0, "the ballots together would be too long");
  demand(sum(boundsOf(columns, terms.seats)) <= MAX_BOUNDS, "the totals could be too large");
  return { answers, entries, bits, points, columns, allowance };
}
