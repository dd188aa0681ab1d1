import { evaluate, lagrange, type Point, type Term } from "./group.ts";
import { item, times } from "./lists.ts";
import type { Manifest } from "./manifest.ts";
import type { Terms } from "./terms.ts";

/** `U`, then the lanes: main, closing and fillers, where they exist. */
export type Entry = Point[];

/** `F(position)·P`, for some point `P`. */
export interface Evaluation {
  position: number;
  point: Point;
}

export const widthOf = ({ mainLane, closers, threshold }: Terms): number =>
  1 + Number(mainLane) + (closers.length > 0 ? 1 + closers.length - threshold : 0);

function interpolate(known: Evaluation[], target: number): Term[] {
  const positions = known.map(({ position }) => position);
  return known.map(({ position, point }) => [lagrange(positions, position, target), point]);
}

/** The lane keys before any vote. */
export function firstLaneKeys({ keys, mainLane, threshold }: Manifest): Point[] {
  const S = keys.server.key.value;
  const main = mainLane ? [keys.seats.reduce((total, { key }) => total.add(key.value), S)] : [];
  const k = keys.closers.length;
  if (k === 0) return main;
  const known = keys.closers.map(({ key }, j) => ({ position: j + 1, point: key.value }));
  const fillers = times(k - threshold, (index) => evaluate(interpolate(known, k + 1 + index)));
  return [...main, S.add(evaluate(interpolate(known, 0))), ...fillers];
}

/** `closing − F(0)·U`, from `t` closers' shares of this entry. */
export function withoutClosers(terms: Terms, entry: Entry, shares: Evaluation[]): Term[] {
  const closing = terms.mainLane ? 2 : 1;
  const fillers = entry
    .slice(closing + 1)
    .map((point, index) => ({ position: terms.closers.length + 1 + index, point }));
  const mask = interpolate([...shares, ...fillers], 0);
  return [[1n, item(entry, closing)], ...mask.map(([factor, point]): Term => [-factor, point])];
}
