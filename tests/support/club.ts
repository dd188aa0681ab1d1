import { afterAll, beforeAll, expect } from "vitest";
import type { Progress } from "#wasm/poll.js";
import type { Member } from "../../client/account/member.ts";
import { createMemberPoll } from "../../client/members/create.ts";
import { closerFor, lookUp, seatFor } from "../../client/members/directory.ts";
import { holdMemberSeat, shareAsMember } from "../../client/members/place.ts";
import { closePoll } from "../../client/polls/close.ts";
import { type PollLinks, pollLinks } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { PollSession } from "../../client/polls/session.ts";
import { type HeldSeat, holdSeat, vote } from "../../client/polls/vote.ts";
import { invitationRoutes, type ListedPoll, type Recipient } from "../../server/api/invitations.ts";
import type { Db } from "../../server/db/db.ts";
import type { Occasion } from "../../server/invitations/letters.ts";
import type { RunningServer } from "../../server/start.ts";
import type { DatabaseLocation, TestDatabase } from "../../server/testing/databases.ts";
import { startTestServer } from "../../server/testing/server.ts";
import { newAddress, registerMember } from "./members.ts";
import { MAJORITY, newDevice } from "./polls.ts";
import { type Message, type Smtp, type SmtpOptions, startSmtp } from "./smtp.ts";

/** Whoever can be put on a list: a member, a guest with an address, or only a name. */
export interface Invitee {
  name: string;
  email?: string;
}

export const guest = (name: string): Required<Invitee> => ({ name, email: newAddress(name) });

/** Waits until no email is due or under way, after which what has not arrived was not sent. */
export async function mailSettled(db: Db): Promise<void> {
  const due = () => db.query("SELECT data FROM pgboss.job WHERE start_after <= now()");
  await expect.poll(due, { interval: 20 }).toEqual([]);
}

/** A server, its mail server and some members. */
export class Club {
  server!: RunningServer;
  smtp!: Smtp;
  location!: DatabaseLocation;
  #variables: Record<string, string> = {};

  /** For the enclosing suite. It opens before the first test. */
  static forSuite(database: TestDatabase, variables: Record<string, string> = {}, mail?: SmtpOptions): Club {
    const club = new Club();
    beforeAll(async () => {
      club.smtp = await startSmtp(mail);
      club.location = await database.create();
      club.#variables = { SMTP_URL: club.smtp.url, ...variables };
      club.server = await startTestServer(club.location, club.#variables);
    });
    afterAll(async () => {
      await club.server?.stop();
      await club.smtp?.stop();
    });
    return club;
  }

  get url(): string {
    return this.server.url;
  }

  get db(): Db {
    return this.server.db;
  }

  register<const Names extends string[]>(...names: Names): Promise<{ [Index in keyof Names]: Member }> {
    return Promise.all(names.map((name) => registerMember(this.url, this.smtp, name))) as never;
  }

  /** At the same address, with the first settings and these `changes`. */
  async restart(changes: Record<string, string> = {}): Promise<void> {
    const PORT = new URL(this.url).port;
    await this.server.stop();
    this.server = await startTestServer(this.location, { ...this.#variables, PORT, ...changes });
  }

  /** `file` has further fields of a poll file. Each poll gets a title of its own, to tell its emails by. */
  async poll(
    organiser: Member,
    invitees: Invitee[],
    { closers, explanation, ...file }: PollOptions = {},
  ): Promise<MemberPoll> {
    const { draft, emails, unregistered } = readPollFile({
      title: `Motion ${crypto.randomUUID().slice(0, 8)}`,
      organiser: organiser.name,
      seats: invitees.map(({ name, email }) => ({ name, email })),
      questions: [MAJORITY],
      ...file,
    });
    const directory = await lookUp(
      organiser,
      [...invitees, ...(closers ?? [])].flatMap(({ name, email }) => (email ? [{ name, email }] : [])),
    );
    const link = await createMemberPoll(
      organiser,
      {
        ...draft,
        seats: draft.seats.map((seat, index) => ({
          ...seat,
          ...seatFor(directory, emails[index], unregistered),
        })),
        closers: closers?.map(({ email }) => closerFor(directory, email)) ?? draft.closers,
      },
      { directory, emails, explanation },
    );
    const session = await PollSession.open(organiser.device, link);
    return new MemberPoll(this, organiser, session, await pollLinks(session));
  }
}

export interface PollOptions extends Record<string, unknown> {
  closers?: Member[];
  explanation?: string;
}

export class MemberPoll {
  constructor(
    readonly club: Club,
    readonly owner: Member,
    readonly organiser: PollSession,
    readonly links: PollLinks,
  ) {}

  get id(): string {
    return this.organiser.link.poll;
  }

  get title(): string {
    return this.organiser.description.terms.title;
  }

  /** Waits for this person's next email under this heading, such as "Please vote". */
  letter({ email = "" }: Invitee, heading: string): Promise<Message> {
    return this.club.smtp.next(email, `${heading}: ${this.title}`);
  }

  /** Everyone who was sent an email under this heading, once for each, in alphabetical order. */
  async written(heading: string): Promise<string[]> {
    await mailSettled(this.club.db);
    const letters = this.club.smtp.messages.filter(({ subject }) => subject === `${heading}: ${this.title}`);
    return letters.map(({ to }) => to).sort();
  }

  open(member: Member, link = this.links.observer): Promise<PollSession> {
    return PollSession.open(member.device, link);
  }

  async vote(member: Member, choice: string, link?: string): Promise<void> {
    await vote(await holdMemberSeat(await this.open(member, link), member), [choice]);
  }

  async share(member: Member, link?: string): Promise<void> {
    await shareAsMember(await this.open(member, link), member);
  }

  /** The organiser closes the poll, on a device that has no history to object with. */
  async close(): Promise<Progress> {
    return (await closePoll(await PollSession.open(newDevice(), this.links.organiser))).progress;
  }

  /** What a newcomer finds on verifying the whole record. */
  async progress(): Promise<Progress> {
    return (await PollSession.open(newDevice(), this.links.observer)).snapshot().progress;
  }

  async recipient(role: Recipient["role"], position: number): Promise<Recipient | undefined> {
    const { recipients } = await this.owner.call(invitationRoutes.recipients, {}, this.id);
    return recipients.find((each) => each.role === role && each.position === position);
  }

  async remind(): Promise<number> {
    return (await this.owner.call(invitationRoutes.remind, {}, this.id)).reminded;
  }

  async resend(seat: number, email?: string): Promise<void> {
    await this.owner.call(invitationRoutes.resend, { seat, email }, this.id);
  }

  async listedFor(member: Member): Promise<ListedPoll | undefined> {
    return (await member.call(invitationRoutes.myPolls, {})).polls.find(({ poll }) => poll === this.id);
  }

  /** Makes the poll's waiting emails due: its automatic reminders, and attempts that are to be repeated. */
  async hurryMail(occasion: Occasion): Promise<void> {
    await this.club.db.query(
      "UPDATE pgboss.job SET start_after = now() WHERE data->'job'->>'poll' = $1 AND data->'job'->>'occasion' = $2",
      [this.id, occasion],
    );
    await this.club.db.query("SELECT pg_notify('mail_queued', '')");
    await mailSettled(this.club.db);
  }
}

export const addressesOf = (...people: Invitee[]): string[] =>
  people.flatMap(({ email }) => email ?? []).sort();

/** Opens a link that holds a seat, on a device that has never seen the poll. */
export async function seatOfLink(link = ""): Promise<HeldSeat> {
  const session = await PollSession.open(newDevice(), link);
  if (session.ownSeat === undefined) throw new Error("this link holds no seat");
  return holdSeat(session, session.ownSeat);
}

export async function voteByLink(link: string | undefined, choice: string): Promise<void> {
  await vote(await seatOfLink(link), [choice]);
}
