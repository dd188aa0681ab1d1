import type { DraftCloser, DraftSeat } from "#wasm/poll.js";
import { invitationRoutes } from "../../server/api/invitations.ts";
import type { Member } from "../account/member.ts";
import { checkPins, type KeyChange, type Person } from "../account/pins.ts";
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
  /** Addresses that had an account before. A lying server would gain their seats by denying it. */
  vanished: string[];
}

export async function lookUp(member: Member, emails: string[]): Promise<Directory> {
  const { core } = member.device;
  const asked = new Set(emails.filter((email) => email !== member.email));
  const { members } = await member.call(invitationRoutes.lookUp, { emails: [...asked] });

  const others: Registered[] = [];
  for (const { email, name, seat, closer } of members.filter(({ email }) => asked.has(email))) {
    const [holder, closerHolder] = [await core.memberOf(seat, "seat"), await core.memberOf(closer, "closer")];
    if (holder.account !== closerHolder.account || holder.identity !== closerHolder.identity) {
      throw new TacitError(
        "bad-endorsement",
        `the keys that the server gives for ${email} belong to two people`,
      );
    }
    others.push({ ...holder, name, email, credentials: { seat, closer } });
  }
  const { changed } = await checkPins(
    member,
    others.map(({ credentials: _, ...person }) => person),
  );

  // The member's own keys never come from the server.
  const { id: account, identity, name, email, credentials } = member;
  const registered = new Map(
    [{ account, identity, name, email, credentials }, ...others].map((each) => [each.email, each]),
  );
  const pinned = new Set((await member.readData()).pins.flatMap((pin) => pin.emails));
  return {
    registered,
    changed,
    vanished: [...asked].filter((each) => pinned.has(each) && !registered.has(each)),
  };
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
  const { name, email = change.pinned.emails[0] } = change.person;
  throw new TacitError(
    "key-changed",
    `the key of ${name}${email ? ` (${email})` : ""} has changed; compare safety numbers with them before accepting it`,
  );
}
