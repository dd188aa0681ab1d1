import type { Command } from "commander";
import type { Terms } from "#wasm/poll.js";
import { ballotsAllowed } from "../../client/polls/vote.ts";
import { howToChoose } from "../../client/rules/choices.ts";
import { ballotOf, revealInWords, ruleInWords } from "../../client/rules/index.ts";
import { report } from "../io.ts";
import { open } from "./open.ts";

export async function show(link: string, _options: object, command: Command): Promise<void> {
  const session = await open(command, link);
  const { terms, choices } = session.description;
  const { progress } = session.snapshot();
  const [voters, aside] = [new Set(progress.voters), new Set(progress.aside)];
  const seats = terms.seats.map((seat, index) => ({
    ...seat,
    status: voters.has(index) ? "voted" : aside.has(index) ? "stood aside" : "not voted",
  }));
  const questions = terms.questions.map(({ text, rule }, index) => ({
    text,
    kind: rule.kind,
    rule: ruleInWords(rule, terms.seats),
    reveals: revealInWords(rule, terms),
    choices: choices[index] ?? [],
    howToChoose: howToChoose(ballotOf(rule)),
  }));
  const deadline = progress.deadline === undefined ? null : new Date(progress.deadline * 1000).toISOString();
  const { title, description, minTurnout: quorum, mode } = terms;
  const allowed = ballotsAllowed(session.description, session.ownSeat ?? 0);
  report(command, { title, description, counted: mode === "counted", questions, seats, quorum, deadline }, [
    ...[title, description].filter(Boolean),
    ...questions.flatMap(({ text, rule, reveals, howToChoose }, index) => [
      `${numbered(terms, index)}${`${text} ${rule}`.trim()}`,
      `  ${reveals}`,
      `  Choose ${howToChoose}`,
    ]),
    allowed > 1 ? `A seat can vote up to ${allowed} times, and its last ballot counts.` : "A vote is final.",
    `Quorum: ${quorum}. Deadline: ${deadline ?? "none"}.`,
    ...seats.map(({ name, status }) => `  ${name}: ${status}`),
  ]);
}

export const numbered = ({ questions }: Terms, index: number): string =>
  questions.length > 1 ? `Question ${index + 1}: ` : "";
