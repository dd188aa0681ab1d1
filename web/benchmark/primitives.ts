import { bytesToNumberLE, concatBytes, equalBytes, randomBytes } from "@noble/curves/utils.js";
import { Primitives } from "#wasm/floor.js";
import { evaluate, G, O, Point, reduce, type Term } from "../../client/audit/group.ts";
import { TacitError } from "../../client/errors.ts";
import { benchmark as words } from "../messages/benchmark.ts";
import { MULTI_SCALAR_POINTS, type Primitive, type PrimitiveTimes } from "./figures.ts";
import { meanTime } from "./timing.ts";

/** Enough that the call, and encoding the last result, add about one part in a hundred. */
const INPUTS: Record<Primitive, number> = {
  variableBase: 16,
  fixedBase: 32,
  decompression: 128,
  compression: 128,
  multiScalar: MULTI_SCALAR_POINTS,
};
const TRIES = 3;

const randomScalar = (): bigint => reduce(bytesToNumberLE(randomBytes(64)));

export function randomTerms(): Term[] {
  const stride = G.multiply(randomScalar());
  let point = O;
  return Array.from({ length: MULTI_SCALAR_POINTS }, () => {
    point = point.add(stride);
    return [randomScalar(), point];
  });
}

/** Times both libraries on the same inputs, and refuses if their answers differ. */
export function timePrimitive(name: Primitive, allTerms: Term[]): PrimitiveTimes {
  const terms = allTerms.slice(0, INPUTS[name]);
  const encodings = terms.map(([, point]) => point.toBytes());
  const scalars = terms.map(([scalar]) => Point.Fn.toBytes(scalar));
  const dalek = new Primitives(concatBytes(...encodings), concatBytes(...scalars));
  const noble: Record<Primitive, () => Uint8Array | undefined> = {
    variableBase: () => encodeLast(terms.map(([scalar, point]) => point.multiply(scalar))),
    fixedBase: () => encodeLast(terms.map(([scalar]) => G.multiply(scalar))),
    decompression: () => encodeLast(encodings.map((encoding) => Point.fromBytes(encoding))),
    compression: () => terms.map(([, point]) => point.toBytes()).at(-1),
    multiScalar: () => evaluate(terms).toBytes(),
  };

  // This run also warms both up.
  const answer = noble[name]();
  if (!answer || !equalBytes(answer, dalek[name]())) {
    throw new TacitError("benchmark-mismatch", words.librariesDiffer(words.primitiveNames[name]));
  }
  const best = (job: () => unknown): number =>
    Math.min(...Array.from({ length: TRIES }, () => meanTime(job))) / terms.length;
  const times = { name, wasm: best(() => dalek[name]()), javascript: best(noble[name]) };
  dalek.free();
  return times;
}

const encodeLast = (points: Point[]): Uint8Array | undefined => points.at(-1)?.toBytes();
