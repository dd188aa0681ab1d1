// The wording of a poll's emails.

import type { Progress, Terms } from "#wasm/poll.js";
import type { Letter } from "../email/mailer.ts";
import { outcomeInWords, passesOrFails } from "./outcomes.ts";
import { inline, inZone, nameAndAddress, quoted } from "./text.ts";

export type Occasion = "invitation" | "reminder" | "closing" | "ending";

export interface Facts {
  terms: Terms;
  progress: Progress;
  ballotsPerSeat: number;
  /** The organiser's account, unless it has been deleted. */
  sender?: { name: string; email: string };
  timeZone: string;
  explanation?: string;
  /** Whom a seat's letter greets. */
  seatName?: string;
  link: string;
  /** The link holds the seat's secret. */
  isMailedSeat: boolean;
}

type Wording = Pick<Letter, "subject" | "paragraphs" | "action" | "notes">;

export const LETTERS: Record<Occasion, (facts: Facts) => Wording> = {
  invitation: (facts) => ({
    ...askForVote(facts, [
      `${facts.sender ? nameAndAddress(facts.sender) : "The organiser"} invites you to a private poll:`,
      quoted(facts.terms.title),
      ...(facts.explanation === undefined
        ? []
        : [
            "It replaces an earlier poll, which was cancelled with nothing opened. If you voted there, please vote again here.",
            facts.explanation && `The organiser explains: ${inline(facts.explanation)}`,
          ]),
    ]),
    subject: `${facts.explanation === undefined ? "Please vote" : "Please vote again"}: ${facts.terms.title}`,
  }),

  reminder: (facts) => ({
    ...askForVote(facts, [
      `You have not yet voted in the private poll from ${facts.sender ? nameAndAddress(facts.sender) : "the organiser"}:`,
      quoted(facts.terms.title),
    ]),
    subject: `Reminder: ${facts.terms.title}`,
  }),

  closing: ({ terms, link }) => ({
    subject: `Please help close: ${terms.title}`,
    paragraphs: [
      `Voting has ended on ${quoted(terms.title)}`,
      terms.closers.length === 1
        ? "You are its closer, so the outcome stays sealed until you open it."
        : `You are one of its ${terms.closers.length} closers. The outcome stays sealed until ${terms.threshold} of you have clicked, each whenever you like.`,
    ],
    action: { label: "Help open the outcome", url: link },
    notes: [
      terms.mode === "counted"
        ? "Closing reveals the totals and opens no single ballot, to you as to everyone. Your device first checks every ballot."
        : "Closing reveals the outcome and nothing else, to you as to everyone.",
    ],
  }),

  ending: ({ terms, progress: { state, voters, outcomes = [] }, timeZone, link }) => {
    const turnout = `${voters.length} of ${terms.seats.length} took part.`;
    const named = terms.questions
      .slice(0, outcomes.length)
      .map(({ rule }, index) => outcomeInWords(rule, outcomes[index] ?? "", timeZone));
    const [heading, ...paragraphs] =
      state === "cancelled"
        ? ["Cancelled", "The organiser cancelled this poll. No vote was opened."]
        : state === "no-quorum"
          ? ["No quorum", `${turnout} ${terms.minTurnout} were needed, so nothing was opened.`]
          : [
              isOneVerdict(terms) ? named[0] : "Decided",
              ...named.map(
                (outcome, index) => `${inline(terms.questions[index]?.text || "Outcome")}: ${outcome}`,
              ),
              turnout,
            ];
    return {
      subject: `${heading}: ${terms.title}`,
      paragraphs: [quoted(terms.title), ...paragraphs],
      action: {
        label:
          terms.mode === "counted" && state === "decided"
            ? "See the totals and verify them"
            : "See and verify it",
        url: link,
      },
      notes: ["This email is only the server's word. The link lets your own browser check it."],
    };
  },
};

function askForVote(facts: Facts, opening: string[]): Omit<Wording, "subject"> {
  const { progress, terms, ballotsPerSeat, timeZone, seatName = "", link, isMailedSeat } = facts;
  const closes = terms.closesEarly ? "Voting closes at the latest on" : "Voting closes on";
  return {
    paragraphs: [
      `Hello ${inline(seatName)},`,
      ...opening,
      whatIsRevealed(terms),
      ballotsPerSeat > 1
        ? `You can change your mind: until voting closes you can vote up to ${ballotsPerSeat} times, and your last ballot counts.`
        : "",
      progress.deadline === undefined ? "" : `${closes} ${inZone(progress.deadline, timeZone)}.`,
    ].filter(Boolean),
    action: { label: "Open the poll", url: link },
    notes: [
      isMailedSeat
        ? "This link is your vote, so do not forward this email. Opening it does not vote."
        : "Only your own account can vote in your seat. Opening the link does not vote.",
    ],
  };
}

const isOneVerdict = ({ questions }: Terms): boolean =>
  questions.length === 1 && questions.every(({ rule }) => passesOrFails(rule));

function whatIsRevealed(terms: Terms): string {
  if (terms.mode === "counted") return "Everyone learns the totals. No single ballot is opened.";
  if (isOneVerdict(terms))
    return "It takes one click. Everyone learns the outcome and nothing else, not even the count.";
  return terms.questions.length === 1
    ? "Everyone learns the outcome and nothing else. The poll says what that is before you vote."
    : "Everyone learns each question's outcome and nothing else. The poll says what those are before you vote.";
}
