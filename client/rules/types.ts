import type { Outcome, Seat } from "#wasm/poll.js";

/** What a ballot asks about one question. The core takes an index, an amount's steps, or a number for each option. */
export type Ballot =
  /** `areOurs` marks names such as `yes`, which have a label. An organiser's options are shown as typed. */
  | { kind: "one"; choices: string[]; areOurs?: true }
  | { kind: "some"; options: string[]; atMost: number }
  | { kind: "slots"; options: string[]; minutes: number }
  | { kind: "scores"; options: string[]; most: number }
  | { kind: "order"; options: string[] }
  | { kind: "amount"; from: number; to: number; step: number; unit: string };

/** One thing that an organiser fills in, on the page or in a poll file. Without `usual`, it must be given. */
export type Setting = { label: string; help?: string } & (
  | { type: "list"; usual?: string[] }
  | { type: "number"; usual?: number }
  /** A number that is that of the options, unless it is given. */
  | { type: "picks" }
  | { type: "text"; usual: string }
  | { type: "slots" }
  | { type: "truth-table" }
);

/** The totals of one question, named. A `key` is for programs, and a `label` for people. */
export type Totals =
  /** `bars` compare with each other, and `figures` do not. */
  | { kind: "bars" | "figures"; rows: { key: string; label: string; value: number }[]; unit?: string }
  /** `above[i][j]` is the weight that ranks option `i` above option `j`. */
  | { kind: "pairs"; options: string[]; above: number[][] };

/** All that the page and the command line know of a rule. Whether it is valid, and what it decides, is the core's. */
export interface RuleText<Rule> {
  template: { name: string; help: string };
  /** In the order shown. A motion has a form of its own. */
  settings: { [Key in Exclude<keyof Rule, "kind">]?: Setting };
  /** Whether a seat's weight counts. */
  isWeighted: boolean;
  ballot(rule: Rule): Ballot;
  inWords(rule: Rule, seats: Seat[]): string;
  /** Each completes "Everyone will learn…". A rule with no `hidden` needs a counted poll. */
  reveals: { hidden?: string; counted: string };
  outcome(rule: Rule, outcome: Outcome): string;
  totals(rule: Rule, values: number[], voters: Seat[]): Totals;
}
