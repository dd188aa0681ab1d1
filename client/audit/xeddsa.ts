import { mulAddUnsafe } from "@noble/curves/abstract/curve.js";
import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE, concatBytes, equalBytes, numberToBytesLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { decoded } from "./reader.ts";
import { demand } from "./refusal.ts";

const { Point } = ed25519;
const { Fp, Fn } = Point;
const TOP_BIT = 1n << 255n;
const BAD_KEY = "an identity key is not a point of prime order";

/** Signal's variant, in which the signature carries the sign of the Edwards key. */
export function checkXeddsa(identity: Uint8Array, message: Uint8Array, signature: Uint8Array): void {
  const R = signature.subarray(0, 32);
  const signAndResponse = bytesToNumberLE(signature.subarray(32));
  const z = signAndResponse % TOP_BIT;
  demand(z < Fn.ORDER, "an endorsement's scalar is not canonical");

  const u = bytesToNumberLE(identity);
  demand(u < Fp.ORDER - 1n, BAD_KEY);
  const y = Fp.div(Fp.create(u - 1n), u + 1n);
  const keyBytes = numberToBytesLE(y | (signAndResponse & TOP_BIT), 32);
  const A = decoded(() => Point.fromBytes(keyBytes), BAD_KEY);
  demand(A.isTorsionFree() && !A.is0(), BAD_KEY);

  const c = Fn.create(bytesToNumberLE(sha512(concatBytes(R, keyBytes, message))));
  const expected = mulAddUnsafe(Point, [Point.BASE, A.negate()], [z, c]);
  demand(equalBytes(expected.toBytes(), R), "an endorsement does not hold");
}
