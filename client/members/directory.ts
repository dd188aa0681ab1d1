import type { DraftCloser, DraftSeat } from "#wasm/poll.js";
import { invitationRoutes } from "../../server/api/invitations.ts";
import type { Member } from "../account/member.ts";
import { PinIndex } from "../account/pin-index.ts";
import { comparePins, type KeyChange, type Person, type Pin } from "../account/pins.ts";
import { TacitError } from "../errors.ts";

/** Someone with an account, and the keys that their identity key has signed. */
export interface Registered extends Person {
  email: string;
  credentials: { seat: string; closer: string };
}

/** Which of some addresses have accounts, checked against what this member has seen before. */
export interface Directory {
  registered: Map<string, Registered>;
  /** No poll may be made until each of these is accepted. */
  changed: KeyChange[];
  /** Addresses of known people that lead to no account or a strange one, as a lying server would have it. */
  unexpected: string[];
}

/** Someone on a list, with the name that the organiser gave them, if any. */
export interface Addressed {
  email: string;
  name?: string;
}

/** Pins nobody: a list that is still being typed is no commitment. */
export async function lookUp(member: Member, people: Addressed[]): Promise<Directory> {
  const { core } = member.device;
  const asked = new Map<string, string | undefined>();
  for (const { email, name } of people)
    if (email !== member.email) asked.set(email, asked.get(email) ?? name);
  const { members } = await member.call(invitationRoutes.lookUp, { emails: [...asked.keys()] });

  const others: Registered[] = [];
  for (const { email, name, seat, closer } of members.filter(({ email }) => asked.has(email))) {
    const [holder, closerHolder] = [await core.memberOf(seat, "seat"), await core.memberOf(closer, "closer")];
    if (holder.account !== closerHolder.account || holder.identity !== closerHolder.identity) {
      throw new TacitError(
        "bad-endorsement",
        `the keys that the server gives for ${email} belong to two people`,
      );
    }
    others.push({ ...holder, name: asked.get(email) ?? name, email, credentials: { seat, closer } });
  }
  const { pins } = await member.readData();
  const { changed } = comparePins(pins, member, others);

  // The member's own keys never come from the server.
  const { id: account, identity, name, email, credentials } = member;
  const registered = new Map(
    [{ account, identity, name, email, credentials }, ...others].map((each) => [each.email, each]),
  );
  const index = new PinIndex(pins);
  const changedEmails = new Set(changed.map(({ person }) => person.email));
  const unexpected = [...asked].filter(([address, listedName]) => {
    const expected = whoCouldBe(index, address, listedName);
    const isExplained =
      expected.some((pin) => pin.account === registered.get(address)?.account) || changedEmails.has(address);
    return expected.length > 0 && !isExplained;
  });
  return { registered, changed, unexpected: unexpected.map(([address]) => address) };
}

/** A pin that came from a manifest has no address, so only its name can tie it to one. */
function whoCouldBe(index: PinIndex, email: string, name: string | undefined): Pin[] {
  return [...index.withEmail(email), ...index.knownAs(name).filter((pin) => pin.emails.length === 0)];
}

/** What people with an address but no account get. */
export type Unregistered = "mailed" | "link";

export function seatFor(
  directory: Directory,
  email: string | undefined,
  unregistered: Unregistered,
): Pick<DraftSeat, "kind" | "credential"> {
  if (email === undefined) return { kind: "link" };
  const credential = directory.registered.get(email)?.credentials.seat;
  return credential ? { kind: "member", credential } : { kind: unregistered };
}

export function closerFor(directory: Directory, email: string, name?: string): DraftCloser {
  const closer = directory.registered.get(email);
  if (!closer) throw new TacitError("unknown-closer", `${email} has no account, and so cannot be a closer`);
  return { kind: "member", name: name ?? closer.name, credential: closer.credentials.closer };
}

export function requireNoKeyChange([change]: KeyChange[]): void {
  if (!change) return;
  const { name, emails } = change.pinned;
  const email = change.person.email ?? emails[0];
  throw new TacitError(
    "key-changed",
    `the key of ${name}${email ? ` (${email})` : ""} has changed; compare safety numbers with them before accepting it`,
  );
}
