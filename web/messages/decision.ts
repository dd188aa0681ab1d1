import type { Cost } from "../../client/polls/estimate.ts";

const size = (bytes: number): string =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${Math.ceil(bytes / 1e5) / 10} MB`;

function duration(seconds: number): string {
  if (seconds > 120) return `${Math.ceil(seconds / 60)} minutes`;
  return seconds > 1 ? `${Math.ceil(seconds)} seconds` : "a second";
}

function cost({ bytes, laptopSeconds, phoneSeconds }: Cost): string {
  const wait =
    phoneSeconds > 1
      ? `${duration(laptopSeconds)} on a laptop, or perhaps ${duration(phoneSeconds)} on a phone`
      : "a second";
  return `downloads up to ${size(bytes)} of data and waits up to ${wait}`;
}

/** On the "New poll" page: agendas, what is revealed, and what a poll costs. */
export const decision = {
  title: "Title",
  titleExample: "Annual general meeting",
  needsTitle: "Give the poll a title.",
  addQuestion: "Add a question",
  question: (number: number) => `Question ${number}`,
  inQuestion: (number: number, missing: string) => `Question ${number}: ${missing}`,
  up: "Move up",
  down: "Move down",
  remove: "Remove",
  onQuestion: (action: string, number: number) => `${action}: question ${number}`,

  weights: "Weights",
  weightsHelp: "A seat with weight 2 counts twice.",

  mode: "What everyone learns",
  modes: {
    hidden: ["Only the outcome", "A hidden poll: the totals stay secret"],
    counted: ["The totals too", "A counted poll: fits large groups"],
  },
  needsCounting: (template: string) => `“${template}” works only with totals, so this is a counted poll.`,
  questionNeedsCounting: (number: number, template: string) =>
    `Question ${number} (“${template}”) works only with totals.`,
  allAreCounted: "So this is a counted poll, and every question reveals its totals.",
  countedHelp: "No single ballot is opened, and someone must close the poll to open the totals.",
  countedClosers: {
    committee: ["Closers finish it", "A few members open the totals"],
    organiser: ["I can close it", "You open the totals"],
  } as Record<string, string[]>,
  noDeadline: "None: it stays open until you close it.",
  findCloser: "Search members",

  cannotHide: "This poll is too large to keep its totals secret",
  wouldReveal: "It fits as a counted poll, which opens the totals and no single ballot:",
  useCounted: "Use a counted poll",

  lastVoterCost: (each: Cost) => `By a rough estimate, the last voter ${cost(each)}.`,
  voterCost: (each: Cost) => `By a rough estimate, each voter ${cost(each)}.`,
  closerCost: (each: Cost) => `If everyone votes once, a closer ${cost(each)}.`,
};
