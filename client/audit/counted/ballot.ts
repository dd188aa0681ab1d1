import { ristretto255_hasher } from "@noble/curves/ed25519.js";
import type { Batch } from "../batch.ts";
import { G, type Point, scaled, type Term } from "../group.ts";
import type { Entry } from "../lanes.ts";
import { item, pieces } from "../lists.ts";
import type { Manifest } from "../manifest.ts";
import type { Reader } from "../reader.ts";
import { transcript, u8, u16, u32 } from "../transcript.ts";
import { spell } from "./answers.ts";
import type { Shape } from "./shape.ts";

const generators: Point[] = [];
// noble's type leaves this optional, since not all of its groups have it.
const { deriveToCurve } = ristretto255_hasher as Required<typeof ristretto255_hasher>;

export function generator(index: number): Point {
  generators[index] ??= deriveToCurve(transcript("generator", { index: u32(index) }).digest());
  return generators[index];
}

export interface BallotContext {
  manifest: Manifest;
  shape: Shape;
  laneKeys: Point[];
  seat: number;
  number: number;
}

/** Reads a ballot from its entries on, checks its proof, and gives the entries. */
export function checkBallot(batch: Batch, reader: Reader, context: BallotContext): Entry[] {
  const { manifest, shape, laneKeys, seat, number } = context;
  const { point, scalar } = reader;
  const width = 1 + laneKeys.length;
  const points = reader.encoded(() => reader.exactly(shape.entries * width, "points", point));
  const W = reader.encoded(point);
  const commitments = reader.encoded(() => [point(), point(), point(), point(), point(), point()] as const);
  const [A, T0, T1, AU, AC, Ah] = commitments.value;
  const z = reader.exactly(shape.bits, "responses", scalar);
  const [zW, zTau, zRho, zAlpha] = [scalar(), scalar(), scalar(), scalar()];

  const h = item(manifest.keys.seats, seat).key;
  const statement = transcript("ballot", {
    manifest: manifest.hash,
    seat: u16(seat),
    key: h.bytes,
    number: u8(number),
    entries: points.bytes,
    bits: W.bytes,
  });
  const c = statement.and({ commitments: commitments.bytes }).scalar();

  const entries = pieces(points.value, width);
  const nextWeight = statement.weights();
  const gammas = entries.map(nextWeight);
  const lambdas = laneKeys.map((_, lane) => (lane === 0 ? 1n : nextWeight()));
  const { numbers, constraints } = spell(shape.answers, z, c);
  const Q = constraints.reduce((total, constraint) => total + nextWeight() * constraint, 0n);
  const V = numbers.reduce((total, x, e) => total + item(gammas, e) * x, 0n);
  const U = entries.map((entry, e): Term => [item(gammas, e), item(entry, 0)]);
  const C = entries.flatMap((entry, e) =>
    lambdas.map((lambda, lane): Term => [item(gammas, e) * lambda, item(entry, 1 + lane)]),
  );
  const Y = laneKeys.map((key, lane): Term => [item(lambdas, lane), key]);
  const H = generator(0);

  // biome-ignore format: an equation on each line
  batch.claim("the proof does not hold", [
    [[1n, A], [c, W.value], ...z.map((zJ, j): Term => [-zJ, generator(j + 1)]), [-zW, H]],
    [[1n, T0], [c, T1], [-Q, G], [-zTau, H]],
    [[1n, AU], ...scaled(c, U), [-zRho, G]],
    [[1n, AC], ...scaled(c, C), [-V, G], ...scaled(-zRho, Y)],
    [[1n, Ah], [c, h.value], [-zAlpha, G]],
  ]);
  return entries;
}
