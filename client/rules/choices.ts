// Choices in words, as the command line takes them: `yes`, `A,C`, `A=5,B=2`, `B>A=C` or `120`.

import type { Description } from "#wasm/poll.js";
import { TacitError } from "../errors.ts";
import { ballotOf } from "./index.ts";
import { readSlot } from "./slots.ts";
import type { Ballot } from "./types.ts";

const NONE = "none";

/** The choices of all questions, as the core takes them. */
export function readChoices({ terms: { questions } }: Description, texts: string[]): number[] {
  if (texts.length !== questions.length) {
    throw new TacitError(
      "bad-choice",
      `give one choice for each question: ${questions.length}, not ${texts.length}`,
    );
  }
  return questions.flatMap(({ rule }, index) => {
    const ballot = ballotOf(rule);
    const choices = read(ballot, texts[index]?.trim() ?? "");
    if (choices) return choices;
    throw new TacitError("bad-choice", `question ${index + 1} takes ${howToChoose(ballot)}`);
  });
}

export function howToChoose(ballot: Ballot): string {
  switch (ballot.kind) {
    case "one":
      return `one of: ${ballot.choices.join(", ")}`;
    case "some":
      return `"${NONE}" or up to ${ballot.atMost} of these, each once, joined by commas: ${ballot.options.join(", ")}`;
    case "slots":
      return `"${NONE}" or any of these, each once, joined by commas: ${ballot.options.join(", ")}`;
    case "scores":
      return `a score from 0 to ${ballot.most} for each option, as in ${ballot.options.map((option) => `${option}=0`).join(",")}`;
    case "order":
      return `an order, best first, with = for a tie, as in ${ballot.options.join(">")}`;
    case "amount":
      return `a whole number from ${ballot.from} to ${ballot.to}${ballot.step > 1 ? `, in steps of ${ballot.step}` : ""}`;
  }
}

function read(ballot: Ballot, text: string): number[] | undefined {
  switch (ballot.kind) {
    case "one": {
      const choice = indexOf(ballot.choices, text);
      return choice < 0 ? undefined : [choice];
    }
    case "some":
      return readPicks(ballot.options, text, ballot.atMost);
    case "slots": {
      const slots = text.split(",").map((each) => readSlot(each) ?? each);
      return readPicks(ballot.options, slots.join(), ballot.options.length);
    }
    case "scores":
      return readScores(ballot.options, text, ballot.most);
    case "order":
      return readOrder(ballot.options, text);
    case "amount": {
      const steps = (Number(text) - ballot.from) / ballot.step;
      return /^\d+$/.test(text) && Number.isInteger(steps) && steps >= 0 && Number(text) <= ballot.to
        ? [steps]
        : undefined;
    }
  }
}

/** Letter case and composition matter only where they alone tell two options apart. */
function indexOf(options: string[], text: string): number {
  const plain = (name: string): string => name.trim().normalize().toLowerCase();
  const alike = options.filter((option) => plain(option) === plain(text));
  return options.indexOf(alike.length === 1 ? (alike[0] ?? "") : text.trim());
}

/** Splits at `separator`, except inside an option's name, for which the longest reading wins. Each may appear once. */
function readNames(
  options: string[],
  text: string,
  separator: RegExp,
): { option: number; after: string }[] | undefined {
  const pieces = text.split(separator);
  const found: { option: number; after: string }[] = [];
  for (let start = 0; start < pieces.length; ) {
    const optionUpTo = (end: number): number => indexOf(options, pieces.slice(start, end + 1).join(""));
    const end = pieces.findLastIndex((_piece, at) => at >= start && at % 2 === 0 && optionUpTo(at) >= 0);
    if (end < 0 || found.some(({ option }) => option === optionUpTo(end))) return undefined;
    found.push({ option: optionUpTo(end), after: pieces[end + 1] ?? "" });
    start = end + 2;
  }
  return found;
}

function readPicks(options: string[], text: string, atMost: number): number[] | undefined {
  const picks =
    readNames(options, text, /(,)/) ?? (text === "" || text.toLowerCase() === NONE ? [] : undefined);
  if (!picks || picks.length > atMost) return undefined;
  return options.map((_name, index) => Number(picks.some(({ option }) => option === index)));
}

/** `A=5,B=2`, where an option left out scores 0, or `5,2` in the options' order. */
function readScores(options: string[], text: string, most: number): number[] | undefined {
  let scores: number[] | undefined = text.split(",").map(Number);
  if (!/^\d+(\s*,\s*\d+)*$/.test(text)) {
    const named = readNames(options, text.replace(/=\s*\d+$/, ""), /(=\s*\d+\s*,)/);
    const last = text.match(/=\s*\d+$/)?.[0];
    const scoreOf = (after: string): number => Number.parseInt((after || last || "").slice(1), 10);
    scores =
      named &&
      options.map((_name, index) => scoreOf(named.find(({ option }) => option === index)?.after ?? "=0"));
  }
  return scores?.length === options.length && scores.every((score) => score <= most) ? scores : undefined;
}

/** Options left out share the last place. */
function readOrder(options: string[], text: string): number[] | undefined {
  const named = readNames(options, text, /([>=])/);
  const ranks = options.map(() => options.length);
  let rank = 0;
  for (const { option, after } of named ?? []) {
    ranks[option] = rank;
    rank += Number(after === ">");
  }
  return named && ranks;
}
