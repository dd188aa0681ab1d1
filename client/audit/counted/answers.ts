import { item, times } from "../lists.ts";

/** What a ballot may say to one question. `size` is `N`, and `most` is `K`. */
export type Answer =
  | { kind: "one-of"; size: number }
  | { kind: "up-to"; size: number; most: number }
  | { kind: "numbers"; size: number; most: number }
  | { kind: "order"; size: number };

/** The number of entries, and the largest number that each may hold. */
export function entriesOf(answer: Answer): { count: number; most: number } {
  const count = answer.kind === "order" ? answer.size * (answer.size - 1) : answer.size;
  return { count, most: answer.kind === "numbers" ? answer.most : 1 };
}

function placeValues(most: number): bigint[] {
  const top = most.toString(2).length - 1;
  return [...times(top, (place) => 2 ** place), most + 1 - 2 ** top].map(BigInt);
}

/** The place values of each number's bits. A spare comes last, and has no entry. */
export function spellingOf(answer: Answer): bigint[][] {
  const { count, most } = entriesOf(answer);
  const places = placeValues(most);
  return [...times(count, () => places), ...(answer.kind === "up-to" ? [placeValues(answer.most)] : [])];
}

/** Where "`i` ranks strictly above `j`" stands in an order of `size` options. */
export const pairIndex = (size: number, i: number, j: number): number => i * (size - 1) + (j > i ? j - 1 : j);

const total = (values: bigint[]): bigint => values.reduce((sum, value) => sum + value, 0n);

function constraintsOf(answer: Answer, x: bigint[], u: bigint): bigint[] {
  if (answer.kind === "numbers") return [];
  if (answer.kind === "one-of") return [(total(x) - u) * u];
  if (answer.kind === "up-to") return [(total(x) - BigInt(answer.most) * u) * u];
  const options = times(answer.size, (option) => option);
  const p = (i: number, j: number): bigint => (i === j ? 0n : item(x, pairIndex(answer.size, i, j)));
  const oneWay = options.flatMap((i) => options.slice(i + 1).map((j) => p(i, j) * p(j, i)));
  const penalties = options.map((i) => {
    const wins = total(options.map((j) => p(i, j)));
    const losses = total(options.map((j) => p(j, i)));
    return wins * wins - wins * losses + losses * losses - BigInt(answer.size) * wins * u;
  });
  return [...oneWay, total(penalties)];
}

/** The number that `bits` spell for each entry of a ballot, and the value of each constraint at `u`. */
export function spell(
  answers: Answer[],
  bits: bigint[],
  u: bigint,
): { numbers: bigint[]; constraints: bigint[] } {
  const numbers: bigint[] = [];
  const constraints = bits.map((bit) => bit * (u - bit));
  let next = 0;
  for (const answer of answers) {
    const x = spellingOf(answer).map((places) => total(places.map((place) => place * item(bits, next++))));
    numbers.push(...x.slice(0, entriesOf(answer).count));
    constraints.push(...constraintsOf(answer, x, u));
  }
  return { numbers, constraints };
}
