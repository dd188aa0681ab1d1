import { item, sum, times } from "../lists.ts";
import type { Voter } from "./rule.ts";

/** Any count above this serves for a larger one, so doubles are exact wherever it matters. */
export const MAX_LAYOUT_WORK = 2_000_000;

export const gcd = (a: number, b: number): number => (b === 0 ? Math.abs(a) : gcd(b, a % b));

export function binomial(a: number, b: number): number {
  let result = 1;
  for (let i = 1; i <= b; i++) result = (result * (a - b + i)) / i;
  return a < b ? 0 : result;
}

/** What the size bound needs to know of the seats' weights. */
export class Weights {
  readonly gcd: number;
  private readonly running = [0];
  private readonly groups = new Map<number, number>();

  constructor(seats: Voter[]) {
    const weights = seats.map(({ weight }) => weight).sort((a, b) => b - a);
    this.gcd = weights.reduce(gcd);
    for (const [index, weight] of weights.entries()) {
      this.running.push(item(this.running, index) + weight);
      this.groups.set(weight, (this.groups.get(weight) ?? 0) + 1);
    }
  }

  heaviest(i: number): number {
    return item(this.running, i);
  }

  units(i: number): number {
    return this.heaviest(i) / this.gcd;
  }

  /** The ways for `i` seats to each do one of `u` things, seat by seat or group by group. */
  ways(u: number, i: number): number {
    let byGroup = 1;
    for (const size of this.groups.values()) {
      byGroup *= binomial(Math.min(size, i) + u - 1, u - 1);
      if (byGroup > MAX_LAYOUT_WORK) break;
    }
    return Math.min(u ** i, byGroup);
  }

  spreads(N: number, c: number, i: number): number {
    const ofWeight = sum(times(c, (index) => binomial(this.units(i) + N - (index + 1), N - 1)));
    return Math.min(ofWeight, this.ways(N + 1, i));
  }
}
