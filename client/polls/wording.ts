// Sentences worked out from a poll's terms, so that the organiser cannot word them. The page's catalogue
// includes these, and the command line prints them.

import type { Description, Giveaway, Seat, Terms } from "#wasm/poll.js";
import { isolated, listOfNames } from "./names.ts";

export { outcomeInWords, revealInWords, ruleInWords } from "../rules/index.ts";
export { isolated, listOfNames };

/** Where the outcome alone would tell how someone voted. */
export function giveawayWarnings({ terms, giveaways }: Description): string[] {
  return giveaways.flatMap((found, question) => {
    const prefix = giveaways.length > 1 ? `Question ${question + 1}: ` : "";
    // What a voter could work out reads alike for either outcome, so only its widest case is told.
    const toVoters = found.filter((each) => each.toVoters).sort((a, b) => b.turnout - a.turnout);
    const told = [...found.filter((each) => !each.toVoters), ...toVoters.slice(0, 1)];
    return told.map((giveaway) => prefix + giveawayInWords(giveaway, terms));
  });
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

/** Who could learn a vote in this poll, in a sentence or two. */
export function whoCouldLearn({ seats, closers, threshold, mainLane, organiser }: Terms): string {
  const theOrganiser = organiser ? `the organiser, ${isolated(organiser)},` : "the organiser";
  const closesAlone = threshold === 1 && closers[0]?.kind === "organiser";
  const holdsEverySeat = mainLane && seats.every(({ kind }) => kind === "link");
  const closerNames = listOfNames(closers.map(({ name }) => name || "the organiser"));
  const committee =
    closers.length === 1 ? `the closer, ${closerNames},` : `${threshold} of the closers (${closerNames})`;
  const partners = [
    (closesAlone || holdsEverySeat) && theOrganiser,
    closers.length > 0 && !closesAlone && committee,
    mainLane && "everyone who votes after you",
  ];
  const helpers = partners.filter(Boolean).join(" or with ").replace(/,$/, "");
  return `The server cannot read your vote on its own. It could only by working together with ${helpers}.`;
}

/** Who, apart from the invitees, holds seats, and what that lets them do. */
export function whoHoldsSeats({ seats }: Terms): string {
  const holding = (kind: Seat["kind"], what: string): string | undefined => {
    const names = seats.filter((seat) => seat.kind === kind).map(({ name }) => name);
    if (names.length === 0) return undefined;
    if (names.length === seats.length) return `everyone's ${what}`;
    return `the ${what}${names.length > 1 ? "s" : ""} of ${listOfNames(names)}`;
  };
  const [byOrganiser, byServer] = [holding("link", "link"), holding("mailed", "emailed link")];
  const holders = [
    byOrganiser && `the organiser has ${byOrganiser}`,
    byServer && `the server has ${byServer}`,
  ].filter(Boolean);
  if (holders.length === 0) {
    return seats.every(({ kind }) => kind === "member")
      ? "Everyone holds their own keys, so nobody can vote in another's seat."
      : "";
  }
  const sentence = `${holders.join(", and ")}. Whoever has an unused link could vote with it, and with enough of them could expose a real vote. Its owner would see that it was used.`;
  return sentence.replace(/^t/, "T");
}

/** Whether the closers will have to act. */
export function whenClosersAct({ closers, threshold, mainLane }: Terms): string {
  if (closers.every(({ kind }) => kind === "organiser")) return "";
  const needed = closers.length === 1 ? "the closer" : `any ${threshold} of the ${closers.length} closers`;
  return mainLane
    ? `If everyone votes, the closers need do nothing. Otherwise it takes a click from ${needed}, at any time.`
    : `Because some seats are emailed links, the outcome takes a click from ${needed} even if everyone votes.`;
}

export const cautionWording = {
  unsignedOrganiser: "No member's key vouches for this poll, so anyone could have made it, under any name.",
  mailedToMember:
    "You have an account, but this seat is an emailed link, which the server holds too. If you registered before this poll was made, tell the organiser.",
  namesakes: (names: string): string =>
    `You have met someone else called ${names} before, with another key. Compare safety numbers if that surprises you.`,
  outdated: (names: string): string =>
    `This poll has a key that ${names} has since replaced. That is as it should be only if the poll was made before then.`,
  unexpected: (emails: string): string =>
    `The server does not lead ${emails} to the account that you know by that name or address. If it is the same person, ask them before you go on: they would not hold their own seat.`,
};
