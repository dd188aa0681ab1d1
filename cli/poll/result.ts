import type { Command } from "commander";
import type { Progress, State, Terms } from "#wasm/poll.js";
import type { PollSession } from "../../client/polls/session.ts";
import { report } from "../io.ts";

const STATES: Record<State, string> = {
  open: "Voting is open.",
  closing: "Voting has closed, and the result is waiting to be opened.",
  decided: "Decided.",
  "no-quorum": "No quorum: too few voted, so nothing was opened.",
  cancelled: "Cancelled: nothing was opened.",
};

export interface PollResult {
  state: State;
  turnout: number;
  outcomes: string[] | null;
}

export function resultOf({ state, voters, outcomes }: Progress): PollResult {
  return { state, turnout: voters.length, outcomes: outcomes ?? null };
}

export function resultLines(terms: Terms, { state, voters, outcomes = [] }: Progress): string[] {
  return [
    terms.title,
    `${STATES[state]} ${voters.length} of ${terms.seats.length} voted.`,
    ...outcomes.map((outcome, index) => `${terms.questions[index]?.text || "Outcome"}: ${outcome}`),
  ];
}

export function reportResult(command: Command, session: PollSession): void {
  const { progress } = session.snapshot();
  report(command, resultOf(progress), resultLines(session.description.terms, progress));
}
