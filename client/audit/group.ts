import { mulAddUnsafe, pippenger } from "@noble/curves/abstract/curve.js";
import { ristretto255 } from "@noble/curves/ed25519.js";

export const { Point } = ristretto255;
export type Point = InstanceType<typeof Point>;

export const G: Point = Point.BASE;
export const O: Point = Point.ZERO;
export const ORDER: bigint = Point.Fn.ORDER;

/** A scalar, of any size and sign, times a point. */
export type Term = readonly [bigint, Point];

export const reduce = (scalar: bigint): bigint => Point.Fn.create(scalar);

export const scaled = (factor: bigint, terms: Term[]): Term[] =>
  terms.map(([scalar, point]) => [factor * scalar, point]);

/** Below this many terms, noble's Straus method takes fewer additions than its Pippenger. */
const FEW_TERMS = 1_000;

export const evaluate = (terms: Term[]): Point =>
  (terms.length < FEW_TERMS ? mulAddUnsafe : pippenger)(
    Point,
    terms.map(([, point]) => point),
    terms.map(([scalar]) => reduce(scalar)),
  );

/** The factor of `F(x)` in `F(target)`, for a polynomial that is known at all the `positions`. */
export function lagrange(positions: number[], x: number, target: number): bigint {
  let numerator = 1n;
  let denominator = 1n;
  for (const other of positions) {
    if (other === x) continue;
    numerator *= BigInt(target - other);
    denominator *= BigInt(x - other);
  }
  return Point.Fn.div(reduce(numerator), reduce(denominator));
}
