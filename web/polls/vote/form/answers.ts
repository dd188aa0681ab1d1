import type { Ballot } from "../../../../client/rules/types.ts";

export type Shape<Kind extends Ballot["kind"]> = Extract<Ballot, { kind: Kind }>;

/** One question's choices as the core takes them, or nothing while they are missing or wrong. */
export type Answer = number[] | undefined;

export interface FieldsProps<Kind extends Ballot["kind"]> {
  ballot: Shape<Kind>;
  answer: Answer;
  onChange: (answer: Answer) => void;
}

/** Nothing is picked, everything scores 0, and every option shares the place after the last. */
export function untouched(ballot: Ballot): Answer {
  if (ballot.kind === "one" || ballot.kind === "amount") return undefined;
  return ballot.options.map(() => (ballot.kind === "order" ? ballot.options.length : 0));
}

/** It is valid, but more likely a slip than meant. */
export function isEmpty({ kind }: Ballot, answer: Answer = []): boolean {
  if (kind === "one" || kind === "amount") return false;
  return answer.every((value) => value === (kind === "order" ? answer[0] : 0));
}

/** The options that share each place, best first. */
export function places(options: string[], ranks: number[]): string[][] {
  return [...new Set(ranks)]
    .sort((one, other) => one - other)
    .map((rank) => options.filter((_option, index) => ranks[index] === rank));
}

export type AmountFault = "notWhole" | "tooLow" | "tooHigh" | "offStep";

/** Gives the number of steps. A comma or a space may only group thousands, so that "1,5" is never read as 15. */
export function readAmount({ from, to, step }: Shape<"amount">, text: string): number | AmountFault {
  const plain = text.normalize("NFKC").trim();
  if (!/^(\d+|[1-9]\d{0,2}([, ]\d{3})+)$/.test(plain)) return "notWhole";
  const value = Number(plain.replace(/\D/g, ""));
  if (value < from) return "tooLow";
  if (value > to) return "tooHigh";
  return (value - from) % step === 0 ? (value - from) / step : "offStep";
}
