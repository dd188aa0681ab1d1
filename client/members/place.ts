import type { Description } from "#wasm/poll.js";
import { currentMember, type Member } from "../account/member.ts";
import { checkPollPins, comparePins, type Person, type PinCheck } from "../account/pins.ts";
import { TacitError } from "../errors.ts";
import { type BindHead, closePoll, giveShare } from "../polls/close.ts";
import { PollSession, type Snapshot } from "../polls/session.ts";
import type { HeldSeat } from "../polls/vote.ts";
import { requireNoKeyChange } from "./directory.ts";

/** What a member is in one poll. They neither vote nor close until each changed key is accepted. */
export interface Place extends PinCheck {
  seat?: number;
  closer?: number;
  /** Without its server. Only the organiser has it. */
  organiserLink?: string;
  /** The other members, each once. */
  people: Person[];
  /** Those whom the poll names with a key that they have since replaced. */
  outdated: Person[];
}

/** Finds the member in the manifest, and compares everyone else's key with the pins. It changes nothing. */
export async function placeOf(session: PollSession, member: Member): Promise<Place> {
  const { members } = session.description;
  const named = peopleIn(session.description);
  if (named.some(({ account, identity }) => account === member.id && identity !== member.identity)) {
    throw new TacitError("not-your-key", "this poll names your account with a key that is not yours");
  }
  const ownIndex = (list: ({ account: string } | undefined)[] = []): number | undefined => {
    const index = list.findIndex((each) => each?.account === member.id);
    return index < 0 ? undefined : index;
  };
  const { pins, polls } = await member.readData();
  const others = named.filter(({ account }) => account !== member.id);
  const people = [...new Map(others.map((person) => [person.account, person])).values()];
  const replaced = new Set(pins.flatMap((pin) => pin.earlierIdentities));
  return {
    seat: ownIndex(members?.seats),
    closer: ownIndex(members?.closers),
    organiserLink: polls[session.link.manifestHash]?.organiserLink,
    people,
    outdated: people.filter(({ identity }) => replaced.has(identity)),
    ...comparePins(pins, member, named),
  };
}

export async function holdMemberSeat(session: PollSession, member: Member): Promise<HeldSeat> {
  const { seat } = await placeOf(session, member);
  if (seat === undefined) throw new TacitError("not-yours", `${member.email} has no seat in this poll`);
  await pinEveryone(session, member);
  return { session, seat, secret: member.secrets.seat };
}

export async function shareAsMember(session: PollSession, member: Member): Promise<void> {
  const { closer } = await placeOf(session, member);
  if (closer === undefined) throw new TacitError("not-yours", `${member.email} is not a closer of this poll`);
  await pinEveryone(session, member);
  await giveShare(session, member.secrets.closer, inAccount(session, member));
}

/** The poll by its organiser link. For a member's own poll any link will do, since their account keeps that one. */
export async function asOrganiser(session: PollSession): Promise<PollSession> {
  if (session.link.access.kind === "organiser") return session;
  const kept = (await (await ownerOf(session))?.readData())?.polls[session.link.manifestHash]?.organiserLink;
  if (!kept) throw new TacitError("wrong-link", "this takes the organiser link");
  return PollSession.open(session.device, session.link.server + kept);
}

/** `closePoll`, minding that a member's organiser link is on all of their devices. */
export async function closeAsOrganiser(session: PollSession): Promise<Snapshot> {
  const owner = await ownerOf(session);
  return closePoll(session, owner && inAccount(session, owner));
}

/** The poll's organiser, if they are a member and signed in on this device. */
async function ownerOf({ device, link, description }: PollSession): Promise<Member | undefined> {
  const organiser = description.members?.organiser;
  const member = organiser && (await currentMember(device, link.server));
  return member && member.id === organiser.account ? member : undefined;
}

/** So that the member's other devices keep to the same head. */
function inAccount({ link: { manifestHash } }: PollSession, member: Member): BindHead {
  return (head) =>
    member.changeData(({ polls }) => {
      const kept = { closedHead: head, ...polls[manifestHash] };
      polls[manifestHash] = kept;
      return kept.closedHead;
    });
}

async function pinEveryone({ description }: PollSession, member: Member): Promise<void> {
  const { organiser, closers = [] } = description.members ?? {};
  const trusted = [organiser, ...closers].flatMap((each) => each?.account ?? []);
  requireNoKeyChange(await checkPollPins(member, peopleIn(description), trusted));
}

/** Under every name that the poll gives them: one who sits as themselves could still organise or close as another. */
function peopleIn({ terms, members }: Description): Person[] {
  if (!members) return [];
  return [
    { member: members.organiser, name: terms.organiser },
    ...members.closers.map((member, index) => ({ member, name: terms.closers[index]?.name })),
    ...members.seats.map((member, index) => ({ member, name: terms.seats[index]?.name })),
  ].flatMap(({ member, name = "" }) => (member ? [{ ...member, name }] : []));
}
