import type { Description } from "#wasm/poll.js";
import type { Member } from "../account/member.ts";
import { checkPins, type KeyChange, type Person } from "../account/pins.ts";
import { TacitError } from "../errors.ts";
import { giveShare } from "../polls/close.ts";
import type { PollSession } from "../polls/session.ts";
import type { HeldSeat } from "../polls/vote.ts";
import { requireNoKeyChange } from "./directory.ts";

/** What a member is in one poll. */
export interface Place {
  seat?: number;
  closer?: number;
  /** Without its server. Only the organiser has it. */
  organiserLink?: string;
  /** The other members. */
  people: Person[];
  /** The member neither votes nor closes until each of these is accepted. */
  changed: KeyChange[];
  namesakes: Person[];
}

/** Finds the member in the manifest, and pins everyone else's key. */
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
  const people = named.filter(({ account }) => account !== member.id);
  // A stranger's poll, opened only to watch, must not get to decide which key is seen first.
  const pins =
    people.length < named.length ? await checkPins(member, people) : { changed: [], namesakes: [] };
  const { organiserLink } = (await member.readData()).polls[session.link.manifestHash] ?? {};
  return {
    seat: ownIndex(members?.seats),
    closer: ownIndex(members?.closers),
    organiserLink,
    people,
    ...pins,
  };
}

export async function holdMemberSeat(session: PollSession, member: Member): Promise<HeldSeat> {
  const { seat, changed } = await placeOf(session, member);
  if (seat === undefined) throw new TacitError("not-yours", `${member.email} has no seat in this poll`);
  requireNoKeyChange(changed);
  return { session, seat, secret: member.secrets.seat };
}

/** A member closer's part. The head is bound in the account too, so that their other devices keep to it. */
export async function shareAsMember(session: PollSession, member: Member): Promise<void> {
  const { closer, changed } = await placeOf(session, member);
  if (closer === undefined) throw new TacitError("not-yours", `${member.email} is not a closer of this poll`);
  requireNoKeyChange(changed);
  await giveShare(session, member.secrets.closer, (head) =>
    member.changeData(({ polls }) => {
      const kept = { closedHead: head, ...polls[session.link.manifestHash] };
      polls[session.link.manifestHash] = kept;
      return kept.closedHead;
    }),
  );
}

/** Each account once, under the name of its seat if it has one. */
function peopleIn({ terms, members }: Description): Person[] {
  if (!members) return [];
  const listed = [
    { member: members.organiser, name: terms.organiser },
    ...members.closers.map((member, index) => ({ member, name: terms.closers[index]?.name })),
    ...members.seats.map((member, index) => ({ member, name: terms.seats[index]?.name })),
  ];
  const byAccount = new Map(
    listed.flatMap(({ member, name = "" }) => (member ? [[member.account, { ...member, name }]] : [])),
  );
  return [...byAccount.values()];
}
