// A rule is one file here and one line of `RULES`. The page and the command line build its form, its ballot and
// its result from that.

import type { Outcome, Progress, Rule, Seat, Terms } from "#wasm/poll.js";
import { approval } from "./approval.ts";
import { highest, lowest } from "./extreme.ts";
import { findTime } from "./find-time.ts";
import { median } from "./median.ts";
import { motion } from "./motion.ts";
import { noObjection } from "./no-objection.ts";
import { pickOne } from "./pick-one.ts";
import { pledges } from "./pledges.ts";
import { ranking } from "./ranking.ts";
import { score } from "./score.ts";
import { sum } from "./sum.ts";
import { truthTable } from "./truth-table.ts";
import type { Ballot, RuleText, Totals } from "./types.ts";
import { yesCount } from "./yes-count.ts";

export type RuleKind = Rule["kind"];

/** In the order in which the templates are offered. */
export const RULES: { [Kind in RuleKind]: RuleText<Extract<Rule, { kind: Kind }>> } = {
  motion,
  "no-objection": noObjection,
  "pick-one": pickOne,
  "find-time": findTime,
  pledges,
  lowest,
  highest,
  median,
  "yes-count": yesCount,
  "truth-table": truthTable,
  approval,
  score,
  ranking,
  sum,
};

export const textOf = (kind: RuleKind): RuleText<Rule> => RULES[kind] as RuleText<Rule>;

export const ballotOf = (rule: Rule): Ballot => textOf(rule.kind).ballot(rule);

export const outcomeInWords = (rule: Rule, outcome: Outcome): string =>
  textOf(rule.kind).outcome(rule, outcome);

export function ruleInWords(rule: Rule, seats: Seat[]): string {
  const text = textOf(rule.kind);
  const words = text.inWords(rule, seats);
  // A motion words its weights and vetoes itself.
  if (rule.kind === "motion" || seats.every(({ weight }) => weight === 1)) return words;
  return `${words} ${text.isWeighted ? "Votes count by weight." : "Weights make no difference here."}`;
}

/** Exactly what the question will open. */
export function revealInWords(rule: Rule, { mode, seats }: Pick<Terms, "mode" | "seats">): string {
  const { hidden, counted } = textOf(rule.kind).reveals;
  if (mode === "hidden" && hidden) return `Everyone will learn ${hidden}.`;
  const opensVetoes = rule.kind === "motion" && seats.some(({ veto }) => veto);
  return `Everyone will learn ${counted}${opensVetoes ? ", and how many vetoes were cast" : ""}.`;
}

/** For each question, once a counted poll is decided. */
export function totalsOf({ questions, seats }: Terms, { count, voters }: Progress): Totals[] | undefined {
  const totals = count?.totals;
  if (!totals) return undefined;
  const voted = voters.flatMap((seat) => seats[seat] ?? []);
  return questions.map(({ rule }, index) => textOf(rule.kind).totals(rule, totals[index] ?? [], voted));
}
