// What the "New poll" page starts from: nothing, a group, or the poll that it is to replace.

import type { Terms } from "#wasm/poll.js";
import type { Member } from "../../../client/account/member.ts";
import { rosterText } from "../../../client/roster/write.ts";
import { toLocalField } from "../../ui/time.ts";
import { agendaOf, blankAgenda } from "./agenda.ts";
import type { Form } from "./form.ts";

const USUAL_DAYS = 7;
const USUAL_HOUR = 18;

/** The poll that a new one replaces. */
export interface Restart {
  path: string;
  terms: Terms;
  ownSeat: number | undefined;
  emails: (string | undefined)[] | undefined;
  /** The closers' addresses, if the poll went out by email. */
  closers?: string[];
  explanation?: string;
}

/** What ties a new poll to a group: its room, its saved list, or the path of a poll that was posted there. */
export type Source = { room: string } | { group: string } | { poll: string };

/** Passed with the navigation to the page. */
export interface Start {
  restart?: Restart;
  names?: string;
  source?: Source;
}

export function startingForm({ restart, names = "", source }: Start, member: Member | undefined): Form {
  const deadline = new Date();
  deadline.setDate(deadline.getDate() + USUAL_DAYS);
  deadline.setHours(USUAL_HOUR, 0);
  const usual: Form = {
    ...blankAgenda(),
    description: "",
    explanation: "",
    names,
    source: restart ? { poll: restart.path } : source,
    announces: true,
    ownName: member?.name ?? "",
    voteToo: true,
    stakes: new Map(),
    links: member ? "email" : "personal",
    mailsUnregistered: true,
    quorum: "",
    deadline: toLocalField(deadline),
    closesEarly: true,
  };
  return restart ? copyOf(restart, usual) : usual;
}

function copyOf(
  { terms, ownSeat, emails, closers: closerEmails, explanation = "" }: Restart,
  usual: Form,
): Form {
  const { seats, closers, minTurnout, deadline } = terms;
  const isUsualQuorum = closers.length === 0 || minTurnout === Math.floor(seats.length / 2) + 1;
  const isStillAhead = deadline !== undefined && deadline * 1000 > Date.now();
  const hasCommittee = closers.some(({ kind }) => kind === "member");
  return {
    ...usual,
    ...agendaOf(terms),
    description: terms.description,
    explanation,
    names: rosterText(seats.map((seat, index) => ({ ...seat, email: emails?.[index] }))),
    ownName: terms.organiser,
    voteToo: ownSeat !== undefined,
    links: seats.some(({ kind }) => kind === "shared") ? "shared" : closerEmails ? "email" : "personal",
    mailsUnregistered: !seats.some(({ kind }, index) => kind === "link" && emails?.[index]),
    closer: hasCommittee ? "committee" : closers.length > 0 ? "organiser" : "none",
    committee: hasCommittee ? closerEmails : undefined,
    threshold: hasCommittee ? terms.threshold : undefined,
    quorum: isUsualQuorum ? "" : String(minTurnout),
    deadline: isStillAhead ? toLocalField(new Date(deadline * 1000)) : deadline ? usual.deadline : "",
    closesEarly: terms.closesEarly,
  };
}
