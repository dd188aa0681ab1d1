export const people = (count: number): string => (count === 1 ? "1 person" : `${count} people`);

/** A member's view of a poll, and of their polls. */
export const members = {
  signIn: "Sign in to take part",
  signInHelp: "Members vote and close with their own keys, which only their account unlocks.",
  noPlace: (email: string) =>
    `You are signed in as ${email}, and that account has no seat in this poll. If you were invited under it, tell the organiser.`,
  people: "Check whose keys these are",
  peopleHelp:
    "Until you compare safety numbers with someone, you trust the server that a key is really theirs.",
  safetyNumber: "Safety number",
  safetyNumberWith: (name: string) => `Safety number with ${name}`,

  closers: "Closers",
  closerStatus: { shared: "Has closed", lost: "Keys lost", awaited: "Not yet" },
  someLost: (names: string) =>
    `The server says that the keys of ${names} are lost. The other closers can still finish the poll.`,
  tooManyLost: (names: string) =>
    `The server says that the keys of ${names} are lost, which leaves too few closers.`,
  onlyIfAllVote: "This poll can now end with a result only if everyone votes.",
  neverOpens: "This poll can never be opened. The organiser can restart it.",
  closerTitle: "You are a closer",
  closerHelp:
    "Your click helps to open the outcome, and nothing else. Your browser has checked every vote's proof.",
  closerHelpCounted:
    "After your click this browser checks every ballot, and then helps to open the totals and nothing else. Keep the page open until it is done.",
  closerAction: "Help open the outcome",
  closerDone: "Your part is done",
  noHistory: "This browser has no history of the poll.",
  onlyOnce:
    "Go on only if you have not already helped to close it on another device: a second opening could reveal a vote.",

  home: (name: string) => `Hello, ${name}`,
  lists: { waiting: "Waiting for you", open: "Open", ended: "Decided or ended" },
  nothingWaiting: "No poll is waiting for you.",
  waitsFor: { vote: "Your vote", share: "Your click as closer" },
};
