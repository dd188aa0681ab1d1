import type { Batch } from "../batch.ts";
import { G, type Point, reduce, scaled, type Term } from "../group.ts";
import type { Entry } from "../lanes.ts";
import { item, pieces } from "../lists.ts";
import type { Manifest } from "../manifest.ts";
import type { Encoded, Reader } from "../reader.ts";
import { demand } from "../refusal.ts";
import { list, transcript, u16 } from "../transcript.ts";
import type { Move } from "./layout.ts";

export type Table = Entry[];

/** What a step is judged against. */
export interface StepContext {
  manifest: Manifest;
  head: Uint8Array;
  seat: number;
  /** After the step. */
  laneKeys: Point[];
  /** For each question. */
  oldTables: Table[];
  moves: Move[];
}

interface Branch {
  commitments: Encoded<{ A: Point; B: Point; H: Point }>;
  c: bigint;
  zRho: bigint;
  zAlpha: bigint;
}

const readBranch = (reader: Reader): Branch => ({
  commitments: reader.encoded(() => ({ A: reader.point(), B: reader.point(), H: reader.point() })),
  c: reader.scalar(),
  zRho: reader.scalar(),
  zAlpha: reader.scalar(),
});

/** Reads a step from its tables on, checks its proof, and gives the new tables. */
export function checkStep(batch: Batch, reader: Reader, context: StepContext): Table[] {
  const { manifest, head, seat, moves } = context;
  const width = 1 + context.laneKeys.length;
  const tables = reader.encoded(() =>
    reader.exactly(moves.length, "tables", (q) =>
      pieces(reader.exactly(item(moves, q).entries * width, "points in a table", reader.point), width),
    ),
  );
  const proofs = reader.exactly(moves.length, "proofs", (q) =>
    reader.exactly(item(moves, q).sources.length, "branches", () => readBranch(reader)),
  );

  const statement = transcript("step", {
    manifest: manifest.hash,
    head,
    seat: u16(seat),
    key: item(manifest.keys.seats, seat).key.bytes,
    tables: tables.bytes,
  });
  const commitments = list(proofs.flat().map((branch) => branch.commitments.bytes));
  const challenge = statement.and({ commitments }).scalar();
  const nextWeight = statement.weights();
  for (const [q, branches] of proofs.entries()) {
    const challenges = branches.reduce((total, { c }) => total + c, 0n);
    demand(reduce(challenges) === challenge, "the challenges do not add up");
    batch.claim(
      "the proof does not hold",
      equations(context, q, item(tables.value, q), branches, nextWeight),
    );
  }
  return tables.value;
}

/** The three equations of each branch of question `q`, with every term on the left. */
function* equations(
  { manifest, seat, laneKeys, oldTables, moves }: StepContext,
  q: number,
  table: Table,
  branches: Branch[],
  nextWeight: () => bigint,
): Generator<Term[]> {
  const gammas = table.map(nextWeight);
  const lambdas = laneKeys.map((_, lane) => (lane === 0 ? 1n : nextWeight()));
  const foldBases = (entries: Table): Term[] => entries.map((entry, e) => [item(gammas, e), item(entry, 0)]);
  const foldLanes = (entries: Table): Term[] =>
    entries.flatMap((entry, e) =>
      lambdas.map((lambda, lane): Term => [item(gammas, e) * lambda, item(entry, 1 + lane)]),
    );
  const [newU, newC] = [foldBases(table), foldLanes(table)];
  const Y = laneKeys.map((key, lane): Term => [item(lambdas, lane), key]);
  const h = item(manifest.keys.seats, seat).key.value;

  for (const [b, { commitments, c, zRho, zAlpha }] of branches.entries()) {
    const { A, B, H } = commitments.value;
    const sources = item(item(moves, q).sources, b).map((source) => item(item(oldTables, q), source));
    const V = foldBases(sources);
    const N = manifest.mainLane ? V : [];
    yield [[1n, A], ...scaled(c, newU), ...scaled(-c, V), [-zRho, G]];
    yield [
      [1n, B],
      ...scaled(c, newC),
      ...scaled(-c, foldLanes(sources)),
      ...scaled(-zRho, Y),
      ...scaled(zAlpha, N),
    ];
    yield [
      [1n, H],
      [c, h],
      [-zAlpha, G],
    ];
  }
}
