// Where what a poll opens could tell how someone voted. These are the plain cases, not all of them.

import type { Description, Giveaway, Rule, Seat, Terms } from "#wasm/poll.js";
import { textOf } from "../rules/index.ts";
import { isolated, listOfNames } from "./names.ts";

/** Up to this many voters can easily compare notes. */
const FEW_VOTERS = 4;

const namesOf = (seats: Seat[], type?: "disjunction"): string =>
  listOfNames(
    seats.map(({ name }) => name),
    type,
  );

const ifOnly = (turnout: number, { seats }: Terms): string =>
  turnout < seats.length ? `If only ${turnout} vote` : `With only ${turnout} voters`;

export function giveawayWarnings({ terms, giveaways }: Description): string[] {
  const byQuestion = terms.questions.flatMap(({ rule }, question) => {
    const warnings =
      terms.mode === "counted"
        ? [unevenWeights(rule, terms), vetoes(rule, terms)]
        : [...verdicts(giveaways[question] ?? [], terms), ...hiddenOutcome(rule, terms)];
    const prefix = terms.questions.length > 1 ? `Question ${question + 1}: ` : "";
    return warnings.flatMap((warning) => (warning ? prefix + warning : []));
  });
  const ofPoll = terms.mode === "counted" ? [fewVoters("the totals", terms), lowQuorum(terms)] : [];
  return [...byQuestion, ...ofPoll.filter((warning) => warning !== undefined)];
}

function fewVoters(opened: string, terms: Terms): string | undefined {
  const { minTurnout } = terms;
  if (minTurnout > FEW_VOTERS) return undefined;
  const who =
    minTurnout === 2
      ? "each could work out the other's answer"
      : `any ${minTurnout - 1} of them together could work out the remaining answer`;
  return `${ifOnly(minTurnout, terms)}, ${who} from ${opened}.`;
}

function lowQuorum({ minTurnout, seats }: Terms): string | undefined {
  if (2 * minTurnout > seats.length) return undefined;
  return "The quorum is no more than half of the seats. A lying server could split the ballots into two sets that each reach it, and have both opened if it gets a closer to close twice.";
}

function unevenWeights(rule: Rule, { seats }: Terms): string | undefined {
  const holders = new Map<number, number>();
  for (const { weight } of seats) holders.set(weight, (holders.get(weight) ?? 0) + 1);
  if (!textOf(rule.kind).isWeighted || holders.size === 1) return undefined;
  const alone = seats.filter(({ weight }) => holders.get(weight) === 1);
  const who = alone.length > 0 ? `, above all for ${namesOf(alone)}, whose weight nobody shares` : "";
  return `Weights are uneven, so a total may add up in only one way and show who voted how${who}.`;
}

function vetoes(rule: Rule, { seats }: Terms): string | undefined {
  const holders = seats.filter(({ veto }) => veto);
  if (rule.kind !== "motion" || holders.length === 0) return undefined;
  return holders.length === 1
    ? `The number of vetoes will show whether ${namesOf(holders)} voted no.`
    : `The number of vetoes can show whether ${namesOf(holders, "disjunction")} voted no.`;
}

/** For the hidden rules that the core's search does not cover. */
function hiddenOutcome(rule: Rule, terms: Terms): (string | undefined)[] {
  if (rule.kind === "motion" || rule.kind === "no-objection") return [];
  if (rule.kind === "yes-count") return [fewVoters("the count", terms)];
  return [
    terms.minTurnout === 2
      ? `${ifOnly(2, terms)}, the outcome can tell each of them how the other answered.`
      : undefined,
    rule.kind === "find-time" ? "A time that suits everyone shows that each voter ticked it." : undefined,
    ...(rule.kind === "truth-table" ? tellingRows(rule.outcomes) : []),
    textOf(rule.kind).isWeighted ? heavySeat(terms) : undefined,
  ];
}

function tellingRows(outcomes: string[]): string[] {
  const ends = { "nobody voted yes": outcomes[0], "everyone voted yes": outcomes.at(-1) };
  return Object.entries(ends)
    .filter(([, outcome]) => outcomes.filter((each) => each === outcome).length === 1)
    .map(([fact, outcome = ""]) => `“${isolated(outcome)}” would show that ${fact}.`);
}

function heavySeat({ seats, minTurnout }: Terms): string | undefined {
  const others = seats.toSorted((one, other) => one.weight - other.weight);
  const heaviest = others.pop();
  const weightOf = (some: Seat[]): number => some.reduce((all, { weight }) => all + weight, 0);
  if (!heaviest || heaviest.weight <= weightOf(others.slice(0, minTurnout - 1))) return undefined;
  const name = isolated(heaviest.name);
  return heaviest.weight > weightOf(others)
    ? `${name} outweighs all the others together, so the outcome shows that vote.`
    : `If few vote, ${name} may outweigh the rest, and the outcome then shows that vote.`;
}

function verdicts(found: Giveaway[], terms: Terms): string[] {
  // What a voter could work out reads alike for either outcome, so only its widest case is told.
  const toVoters = found.filter((each) => each.toVoters).sort((a, b) => b.turnout - a.turnout);
  const told = [...found.filter((each) => !each.toVoters), ...toVoters.slice(0, 1)];
  return told.map((giveaway) => giveawayInWords(giveaway, terms));
}

function giveawayInWords({ outcome, seats, turnout, toVoters }: Giveaway, terms: Terms): string {
  const everyone = seats.length === terms.seats.length;
  const names = listOfNames(seats.map((seat) => terms.seats[seat]?.name ?? ""));
  const condition =
    turnout < terms.seats.length
      ? `If only ${turnout}${turnout > terms.minTurnout && toVoters ? " or fewer" : ""} vote, `
      : "";
  if (toVoters) {
    const sentence = `a voter who is outvoted could tell from the outcome how ${everyone ? "the others" : names} voted.`;
    return condition ? condition + sentence : `In a group like this, ${sentence}`;
  }
  const label = outcome === "passed" ? "“Passed”" : "“Failed”";
  const side = outcome === "passed" ? "against" : "in favour";
  return `${condition}${label} would show that ${everyone ? `nobody voted ${side}` : `${names} did not vote ${side}`}.`;
}
