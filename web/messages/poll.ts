import type { State } from "#wasm/poll.js";

const choices: Record<string, string> = {
  yes: "Yes",
  no: "No",
  abstain: "Abstain",
  agree: "No objection",
  object: "I object",
};
const outcomes: Record<string, string> = { passed: "Passed", failed: "Failed" };

export const poll = {
  kind: "Private poll",
  from: (organiser: string) => `Private poll from ${organiser}`,
  opening: "Opening the poll…",
  verifying: "Checking the votes so far…",
  offline: "No connection. This page will catch up by itself.",
  choice: (name: string) => choices[name] ?? name,
  outcome: (name: string) => outcomes[name] ?? name,
  states: {
    open: "Open",
    closing: "Closing",
    decided: "Decided",
    "no-quorum": "No quorum",
    cancelled: "Cancelled",
  } satisfies Record<State, string>,

  votingAs: (name: string) => `You are voting as ${name}`,
  final: "One click casts your vote. It is final and cannot be changed.",
  finalSeveral: "Answer every question, then cast your vote. It is final and cannot be changed.",
  cast: "Cast my vote",
  working: "Sealing your vote…",
  sending: "Sending your vote…",
  waitingTurn: (ahead: number) => `Others are voting right now: ${ahead} ahead of you…`,
  keepOpen: "Keep this page open. Your vote is not in until you have a receipt.",
  notInYet: "Your vote is not in yet",
  retrying: "The server has not confirmed it. This page keeps trying, so leave it open.",
  voteIn: "Your vote is in",
  voteInHelp: "You can close this page. Open your link again at any time to see the outcome.",
  voteCounted: "Your receipt matches the record.",
  receipt: "Your receipt",
  receiptHelp: "The server's signed promise to count this vote. It does not show how you voted.",
  saveReceipt: "Save the receipt",
  votedElsewhere: (name: string) => `${name} has voted`,
  votedElsewhereHelp:
    "This browser holds no receipt for that vote. If it was not you, tell the organiser at once.",
  standAside: "Stand aside",
  standAsideTitle: "Stand aside?",
  standAsideHelp:
    "You will not vote, and nobody will wait for you. Everyone can see that you stood aside, and it is final.",
  standAsideEnds: "Without you the quorum cannot be reached, so the poll will end with no result.",
  stoodAside: "You stood aside",
  stoodAsideHelp: "You can still follow the outcome here.",

  pickName: "Who are you?",
  pickNameHelp: "Tap your own name.",
  sharedWarning:
    "This link is the same for everyone. Anyone who has it can vote under any name that is still free.",
  otherName: "Choose another name",

  turnout: (voted: number, seats: number) => `${voted} of ${seats} ${voted === 1 ? "has" : "have"} voted`,
  finalTurnout: (voted: number, seats: number) => `${voted} of ${seats} took part`,
  quorum: (needed: number) => `At least ${needed} must vote.`,
  everyoneMust: "Everyone must vote, or there is no result.",
  closes: (when: string) => `Closes ${when}.`,
  closesAtLatest: (when: string) => `Closes at the latest ${when}.`,
  noDeadline: "There is no deadline.",
  verified: "Verified in this browser. The count was never revealed.",
  closing: "Voting has closed",
  closingHelp: "The outcome appears here as soon as the organiser opens it.",
  closingShares: (shares: number, needed: number) =>
    `The closers have been asked to open the outcome. Shares in: ${shares} of the ${needed} needed.`,
  noQuorum: "No quorum",
  noQuorumHelp: (voted: number, needed: number) =>
    `${voted} voted and ${needed} were needed, so nothing was opened.`,
  cancelled: "Cancelled",
  cancelledHelp:
    "The organiser cancelled this poll, and no vote was opened. If it starts again, there will be a new link.",

  invited: "Who is invited",
  you: "you",
  weight: (weight: number) => `weight ${weight.toLocaleString("en-GB")}`,
  veto: "veto",
  seatStatus: { voted: "Voted", aside: "Stood aside", awaited: "Not yet", absent: "Did not vote" },
  showAll: (seats: number) => `Show all ${seats}`,
  whoCouldLearn: "Who could learn your vote",
  publicFacts: "Everyone can see who has voted.",
  moreOnPrivacy: "More on privacy",

  fingerprint: "Poll fingerprint",
  head: "Record fingerprint",
  compareHelp: "Everyone should see the same fingerprints once the poll has ended.",
  saveRecord: "Save the record",
  recordHelp: "Anyone can check the record offline with",
};
