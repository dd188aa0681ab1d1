import { bytesToNumberLE } from "@noble/curves/utils.js";
import { randomBytes } from "@noble/hashes/utils.js";
import { evaluate, type Point, type Term } from "./group.ts";
import { item } from "./lists.ts";
import { Refusal, within } from "./refusal.ts";

/** Each point's factor. Points are told apart as objects, so one that many equations use is one term. */
type Factors = Map<Point, bigint>;

/** The weighted equations of one proof, and what to say if they fail. */
interface Claim {
  place: string;
  reason: string;
  factors: Factors;
}

function add(factors: Factors, point: Point, scalar: bigint): void {
  factors.set(point, (factors.get(point) ?? 0n) + scalar);
}

function hold(claims: Claim[]): boolean {
  const merged: Factors = new Map();
  for (const { factors } of claims) for (const [point, scalar] of factors) add(merged, point, scalar);
  return evaluate(Array.from(merged, ([point, scalar]) => [scalar, point])).is0();
}

/** Halves a list that is known to fail, which costs about as much as checking it once more. */
function firstFalse(claims: Claim[]): Claim {
  if (claims.length === 1) return item(claims, 0);
  const front = claims.slice(0, claims.length >> 1);
  return firstFalse(hold(front) ? claims.slice(front.length) : front);
}

/** Collects equations, each under a private random weight, to test them in one multi-scalar multiplication. */
export class Batch {
  /** How many of each kind of thing were met. They count as checked once the batch is settled. */
  readonly counts = new Map<string, number>();
  /** How many terms wait to be settled. */
  size = 0;
  private claims: Claim[] = [];
  private place = "";

  /** Runs the checks of one part, so that a failure names it, now or when the batch is settled. */
  part<T>(place: string, check: () => T): T {
    this.place = place;
    return within(place, check);
  }

  count(what: string, count = 1): void {
    if (count > 0) this.counts.set(what, (this.counts.get(what) ?? 0) + count);
  }

  /** Claims that the terms of each equation add up to the identity. */
  claim(reason: string, equations: Iterable<Term[]>): void {
    const factors: Factors = new Map();
    for (const terms of equations) {
      const weight = bytesToNumberLE(randomBytes(16));
      for (const [scalar, point] of terms) add(factors, point, weight * scalar);
    }
    this.claims.push({ place: this.place, reason, factors });
    this.size += factors.size;
  }

  /** Tests all claims so far, and refuses the first that is false. */
  settle(): void {
    const { claims } = this;
    this.claims = [];
    this.size = 0;
    if (hold(claims)) return;
    const { reason, place } = firstFalse(claims);
    throw new Refusal(reason, place);
  }
}
