import type { Motion, Seat } from "#wasm/poll.js";
import { listOfNames } from "../polls/names.ts";
import { bars, CHOICE_LABELS, verdict } from "./common.ts";
import type { RuleText } from "./types.ts";

const FRACTIONS: Record<string, string> = {
  "1/2": "half",
  "1/3": "a third",
  "2/3": "two thirds",
  "1/4": "a quarter",
  "3/4": "three quarters",
  "3/5": "three fifths",
  "4/5": "four fifths",
};

const choicesOf = ({ abstain }: Motion): string[] => ["yes", "no", ...(abstain ? ["abstain"] : [])];

export const motion: RuleText<Motion> = {
  template: { name: "Yes or no", help: "A motion that passes or fails." },
  settings: {},
  isWeighted: true,
  ballot: (rule) => ({ kind: "one", choices: choicesOf(rule), areOurs: true }),
  inWords: motionInWords,
  reveals: { hidden: "whether it passed, and not the count", counted: "the total for each answer" },
  outcome: verdict,
  totals: (rule, values) =>
    bars(
      [...choicesOf(rule), "vetoes"].slice(0, values.length),
      values,
      (key) => CHOICE_LABELS.get(key) ?? "Vetoes",
    ),
};

function motionInWords(motion: Motion, seats: Seat[]): string {
  const { comparison, numerator, denominator, of, abstain } = motion;
  const isWeighted = seats.some((seat) => seat.weight !== seats[0]?.weight);
  const named = FRACTIONS[`${numerator}/${denominator}`];
  const fraction = named ?? (denominator === 100 ? `${numerator}%` : `${numerator}/${denominator}`);
  const share =
    numerator === denominator ? "all" : `${comparison === "atLeast" ? "at least" : "more than"} ${fraction}`;
  const isMajority = comparison === "moreThan" && 2 * numerator === denominator;
  const vetoes = seats.filter((seat) => seat.veto).map((seat) => seat.name);

  const sentences: string[] = [];
  if (of === "seats") {
    const exact = (numerator * seats.length) / denominator;
    const needed = comparison === "atLeast" ? Math.ceil(exact) : Math.floor(exact) + 1;
    sentences.push(
      isWeighted
        ? `Passes if ${share} of everyone invited vote yes.`
        : `Passes if at least ${needed} of the ${seats.length} invited vote yes.`,
      abstain ? "Abstaining or staying away counts against it." : "Staying away counts against it.",
    );
  } else if (of === "voters" && abstain) {
    sentences.push(`Passes if ${share} of those who take part vote yes.`, "Abstaining counts against it.");
  } else {
    sentences.push(
      isMajority ? "Passes if more vote yes than no." : `Passes if ${share} of the yes and no votes are yes.`,
    );
    if (2 * numerator === denominator) sentences.push(isMajority ? "A tie fails." : "A tie passes.");
    if (abstain) sentences.push("Abstentions count only towards the quorum.");
  }
  if (isWeighted) sentences.push("Votes count by weight.");
  if (vetoes.length > 0) sentences.push(`A no from ${listOfNames(vetoes, "disjunction")} is a veto.`);
  return sentences.join(" ");
}
