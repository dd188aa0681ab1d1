import { item, times } from "../lists.ts";
import type { Tally, Total, Voter } from "../rules/rule.ts";

/** How one step changes one table. */
export interface Move {
  /** In the new table. */
  entries: number;
  /** For each choice, the old entry behind each new one. */
  sources: number[][];
}

export interface Layout {
  /** The outcome number in each entry of the first table. */
  first: number[];
  moves: Move[];
  /** The neutral entry of the last table. */
  neutral: number;
}

function compare(x: Total, y: Total): number {
  const index = x.findIndex((value, at) => value !== y[at]);
  return index < 0 ? 0 : item(x, index) - item(y, index);
}

/** `Q` with one more seat in it, ascending, and for each choice the place there of each `q ⊕ summary`. */
function widen(tally: Tally, Q: Total[], seat: Voter): { wider: Total[]; places: number[][] } {
  const known = new Map<string, { total: Total; place: number }>();
  const note = (total: Total): { place: number } => {
    const key = total.join();
    const noted = known.get(key) ?? { total, place: 0 };
    known.set(key, noted);
    return noted;
  };
  for (const q of Q) note(q);
  const reached = times(tally.choices, (choice) => {
    const summary = tally.summary(choice, seat);
    return Q.map((q) => note(tally.combine(q, summary)));
  });
  const sorted = [...known.values()].sort((x, y) => compare(x.total, y.total));
  for (const [place, noted] of sorted.entries()) noted.place = place;
  return {
    wider: sorted.map(({ total }) => total),
    places: reached.map((row) => row.map(({ place }) => place)),
  };
}

/** Gives equal keys one entry, numbered as they first appear, and names each entry's first member. */
function group(keys: (string | number)[]): { entryOf: number[]; members: number[] } {
  const entries = new Map<string | number, number>();
  const members: number[] = [];
  const entryOf = keys.map((key, place) => {
    const entry = entries.get(key) ?? members.push(place) - 1;
    entries.set(key, entry);
    return entry;
  });
  return { entryOf, members };
}

/** `voters` are in the order of their steps, and `others` are all remaining seats. */
export function layOut(tally: Tally, voters: Voter[], others: Voter[]): Layout {
  // Backwards: from the totals that can still be added after the last step, to those before the first.
  let Q = others.reduce((totals, seat) => widen(tally, totals, seat).wider, [tally.neutral]);
  const neutralPlace = Q.findIndex((q) => compare(q, tally.neutral) === 0);
  const links = voters.toReversed().map((seat) => {
    const { wider, places } = widen(tally, Q, seat);
    Q = wider;
    return places;
  });

  // Forwards: totals share an entry if every choice leads from them to one old entry.
  const outcomes = Q.map(tally.decide);
  const start = group(outcomes);
  let { entryOf } = start;
  const moves = links.toReversed().map((places): Move => {
    const old = places.map((row) => row.map((place) => item(entryOf, place)));
    const next = group(item(old, 0).map((_, q) => old.map((row) => row[q]).join()));
    entryOf = next.entryOf;
    return { entries: next.members.length, sources: old.map((row) => next.members.map((q) => item(row, q))) };
  });
  return { first: start.members.map((q) => item(outcomes, q)), moves, neutral: item(entryOf, neutralPlace) };
}
