import type { Batch } from "./batch.ts";
import { G, type Point, type Term } from "./group.ts";
import { item } from "./lists.ts";
import type { Encoded, Reader } from "./reader.ts";
import { list, type Transcript } from "./transcript.ts";

export type Key = Encoded<Point>;

export interface Signature {
  commitment: Encoded<Point>;
  response: bigint;
}

export const readSignature = (reader: Reader): Signature => ({
  commitment: reader.encoded(reader.point),
  response: reader.scalar(),
});

const challenge = (signed: Transcript, key: Key, { commitment }: Signature): bigint =>
  signed.and({ key: key.bytes, commitment: commitment.bytes }).scalar();

/** `z·base = R + c·image` */
const schnorr = (z: bigint, base: Point, R: Point, c: bigint, image: Point): Term[] => [
  [-z, base],
  [1n, R],
  [c, image],
];

export function checkSignature(
  batch: Batch,
  signed: Transcript,
  key: Key,
  signature: Signature,
  reason = "the signature does not hold",
): void {
  const c = challenge(signed, key, signature);
  batch.claim(reason, [schnorr(signature.response, G, signature.commitment.value, c, key.value)]);
}

/** Reads and checks a decryption, and gives the key's secret times each base. */
export function checkDecryption(
  batch: Batch,
  reader: Reader,
  context: Transcript,
  key: Key,
  bases: Point[],
): Point[] {
  const points = reader.encoded(() => reader.exactly(bases.length, "points", reader.point));
  const commitments = reader.encoded(() => reader.exactly(bases.length, "commitments", reader.point));
  const signature = readSignature(reader);
  const statement = context.and({
    bases: list(bases.map((base) => base.toBytes())),
    points: points.bytes,
    commitments: commitments.bytes,
  });
  const c = challenge(statement, key, signature);
  const z = signature.response;
  batch.claim("the proof of decryption does not hold", [
    schnorr(z, G, signature.commitment.value, c, key.value),
    ...bases.map((base, q) => schnorr(z, base, item(commitments.value, q), c, item(points.value, q))),
  ]);
  return points.value;
}
