import type { Command } from "commander";
import type { Outcome, Progress, State, Terms } from "#wasm/poll.js";
import type { PollSession } from "../../client/polls/session.ts";
import { outcomeInWords, totalsOf } from "../../client/rules/index.ts";
import type { Totals } from "../../client/rules/types.ts";
import { report } from "../io.ts";

export const STATES: Record<State, string> = {
  open: "Voting is open.",
  closing: "Voting has closed, and the result is waiting to be opened.",
  decided: "Decided.",
  "no-quorum": "No quorum: too few voted, so nothing was opened.",
  cancelled: "Cancelled: nothing was opened.",
};

type Named<Value> = Record<string, Value>;

export interface PollResult {
  state: State;
  turnout: number;
  outcomes: Outcome[] | null;
  /** Only in a counted poll. */
  totals?: Named<number | Named<number>>[] | null;
}

export function resultOf(terms: Terms, progress: Progress): PollResult {
  const { state, voters, outcomes, count } = progress;
  const totals = count && (totalsOf(terms, progress)?.map(byName) ?? null);
  return { state, turnout: voters.length, outcomes: outcomes ?? null, totals };
}

function byName(totals: Totals): Named<number | Named<number>> {
  if (totals.kind !== "pairs") return Object.fromEntries(totals.rows.map(({ key, value }) => [key, value]));
  const { options, above } = totals;
  const row = (one: number): Named<number> =>
    Object.fromEntries(
      options.flatMap((name, other) => (other === one ? [] : [[name, above[one]?.[other] ?? 0]])),
    );
  return Object.fromEntries(options.map((name, one) => [name, row(one)]));
}

export function resultLines(terms: Terms, progress: Progress): string[] {
  const { state, voters, outcomes = [] } = progress;
  const totals = totalsOf(terms, progress);
  return [
    terms.title,
    `${STATES[state]} ${voters.length} of ${terms.seats.length} voted.`,
    ...terms.questions.slice(0, outcomes.length).flatMap(({ text, rule }, index) => {
      const outcome = outcomes[index] ?? "";
      const words = typeof outcome === "string" ? outcome : outcomeInWords(rule, outcome);
      return [`${text || "Outcome"}: ${words}`, ...totalsLines(totals?.[index])];
    }),
  ];
}

export function totalsLines(totals: Totals | undefined): string[] {
  if (totals?.kind !== "pairs") return totals?.rows.map(({ label, value }) => `  ${label}: ${value}`) ?? [];
  const { options, above } = totals;
  return options.flatMap((first, one) =>
    options.flatMap((second, other) =>
      other > one ? [`  ${first} against ${second}: ${above[one]?.[other]} to ${above[other]?.[one]}`] : [],
    ),
  );
}

export function reportResult(command: Command, session: PollSession): void {
  const [{ terms }, { progress }] = [session.description, session.snapshot()];
  report(command, resultOf(terms, progress), resultLines(terms, progress));
}
