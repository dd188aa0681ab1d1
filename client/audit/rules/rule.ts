import type { Answer } from "../counted/answers.ts";

export type Outcome = string | string[] | number;

export interface Voter {
  weight: number;
  veto: boolean;
}

/** A summary or a total. All of one table have one length: the components that are always 0 are left out. */
export type Total = number[];

/** The hidden form of one table. */
export interface Tally {
  choices: number;
  /** Outcome numbers are below this. */
  outcomes: number;
  neutral: Total;
  summary(choice: number, seat: Voter): Total;
  combine(x: Total, y: Total): Total;
  decide(total: Total): number;
  /** The table's part in the size bound, after `v` steps. */
  size(v: number): { entries: number; totals: number };
}

export interface HiddenForm {
  tallies: Tally[];
  /** From the outcome number of each table. */
  outcome(numbers: number[]): Outcome;
}

export type Factor = "weight" | "one" | "veto";

export interface CountedForm {
  answer: Answer;
  factor: Factor;
  /** An entry that is added up once more, with the veto factor. */
  vetoEntry?: number;
  outcome(totals: number[], turnout: number): Outcome;
}

export interface Rule {
  /** Made only for a hidden poll, where it may refuse settings that a counted poll allows. */
  hidden?(): HiddenForm;
  counted: CountedForm;
}

/** A rule as it was read. Given the seats, it checks its settings. */
export type RuleFor = (seats: Voter[]) => Rule;
