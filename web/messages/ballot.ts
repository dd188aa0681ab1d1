import { amount } from "../../client/rules/common.ts";
import type { Ballot } from "../../client/rules/types.ts";

type Range = Extract<Ballot, { kind: "amount" }>;

/** Ballots that take more than one click. */
export const ballot = {
  legends: {
    one: "Pick one",
    some: "Tick what you support",
    slots: "Tick every time that you can make",
    scores: "Give your scores",
    order: "Put them in order",
    amount: "Give a number",
  } satisfies Record<Ballot["kind"], string>,
  castOne: "Check your answer, then cast your vote.",
  castTogether: "Answer every question, then cast your vote.",
  cast: "Cast my vote",
  missing: (count: number) => `${count === 1 ? "1 question needs" : `${count} questions need`} an answer.`,

  picked: (count: number, atMost: number) => `${count} of ${atMost} picked`,
  full: "Untick one to pick another.",
  zone: (zone: string) => `Times are in your own zone, ${zone}.`,

  rankHelp: "Place 1 is the best. Options may share a place, and those that you leave out come last.",
  unranked: "Unranked",
  place: (place: number) => (place === 1 ? "1 (best)" : String(place)),
  yourOrder: "Your order",
  allTied: "No option is above another yet.",
  tied: "(tied)",

  yourAnswer: "Your answer",
  range: ({ from, to, step, unit }: Range) =>
    `A whole number from ${amount(from)} to ${amount(to, unit)}${step > 1 ? `, in steps of ${amount(step)}` : ""}.`,
  faults: {
    notWhole: () => "Type a whole number, with no sign, decimals or unit.",
    tooLow: ({ from, unit }: Range) => `That is too low: the least is ${amount(from, unit)}.`,
    tooHigh: ({ to, unit }: Range) => `That is too high: the most is ${amount(to, unit)}.`,
    offStep: ({ from, step }: Range) =>
      `That falls between two steps. Answers go up by ${amount(step)}, as in ${amount(from)} and ${amount(from + step)}.`,
  },

  emptyTitle: "Cast an empty ballot?",
  emptyAnswersTitle: "Leave these answers empty?",
  empty: {
    some: "You have picked nothing.",
    slots: "You have ticked no time, so none can suit everyone.",
    scores: "You have given every option 0.",
    order: "You have put no option above another.",
  } as Partial<Record<Ballot["kind"], string>>,
  emptyCounts: "It still counts as taking part.",
  castAnyway: "Cast it anyway",
};
