// Whose keys these are: trusted on first use, and never changed without the member's word.

import { TacitError } from "../errors.ts";
import { nameKey } from "../roster/text.ts";
import { accountBytes } from "./keys.ts";
import type { Member } from "./member.ts";

export interface Person {
  account: string;
  identity: string;
  name: string;
  email?: string;
}

export interface Pin {
  account: string;
  identity: string;
  /** The first name that this account was seen under. Each organiser can call it something else. */
  name: string;
  otherNames: string[];
  /** The addresses that have led to this account. */
  emails: string[];
  /** Keys that were replaced with the member's consent. Old polls still carry them. */
  earlierIdentities: string[];
  isCompared: boolean;
  /** It appeared under another pinned person's name, and has not been compared since. */
  isNamesake: boolean;
}

export interface KeyChange {
  person: Person;
  pinned: Pin;
}

/**
 * Pins those who are new. A changed key stays unpinned until `acceptKey`. The member may be among `people`;
 * with a key that is not their own, that is `not-your-key`, which nobody can accept.
 */
export function checkPins(
  member: Member,
  people: Person[],
): Promise<{ changed: KeyChange[]; namesakes: Person[] }> {
  return member.changeData(({ pins }) => {
    const changed: KeyChange[] = [];
    const namesakes: Person[] = [];
    for (const person of people.filter((person) => !isSelf(member, person))) {
      const pinned = pins.find((pin) => contradicts(pin, person));
      if (pinned) {
        if (!changed.some((change) => isSame(change.person, person))) changed.push({ person, pinned });
      } else if (note(pins, person).isNamesake && !namesakes.some((other) => isSame(other, person))) {
        namesakes.push(person);
      }
    }
    return { changed, namesakes };
  });
}

/** For a key whose safety number the member has compared. */
export function acceptKey(member: Member, person: Person): Promise<void> {
  return member.changeData(({ pins }) => {
    if (isSelf(member, person)) return;
    // An address passes to a new account when the old one is deleted.
    for (const other of pins) other.emails = other.emails.filter((email) => email !== person.email);
    const pin = note(pins, person);
    const known = new Set([...pin.earlierIdentities, pin.identity]);
    known.delete(person.identity);
    Object.assign(pin, { identity: person.identity, earlierIdentities: [...known], ...COMPARED });
  });
}

export function markCompared(member: Member, account: string): Promise<void> {
  return member.changeData(({ pins }) => {
    const pin = pins.find((candidate) => candidate.account === account);
    if (pin) Object.assign(pin, COMPARED);
  });
}

/** Sixty digits in groups of five. The other person sees the same if both hold the true keys. */
export async function safetyNumber(member: Member, person: Person): Promise<string> {
  const { vault } = member.device;
  const digits = await vault.safetyNumber(
    accountBytes(member.id),
    member.identity,
    accountBytes(person.account),
    person.identity,
  );
  return digits.replace(/\d{5}(?!$)/g, "$& ");
}

const COMPARED = { isCompared: true, isNamesake: false };

function isSame(one: Person, other: Person): boolean {
  return one.account === other.account && one.identity === other.identity && one.email === other.email;
}

function isSelf(member: Member, { account, identity, email }: Person): boolean {
  if (account !== member.id && email !== member.email) return false;
  if (account === member.id && identity === member.identity) return true;
  throw new TacitError("not-your-key", "you are named with a key that is not yours");
}

function contradicts(pin: Pin, { account, identity, email }: Person): boolean {
  if (identity === pin.identity) return false;
  if (email !== undefined) return account === pin.account || pin.emails.includes(email);
  return account === pin.account && !pin.earlierIdentities.includes(identity);
}

/** Finds or makes the account's pin, and adds this name and address to it. */
function note(pins: Pin[], { account, identity, name, email }: Person): Pin {
  const key = nameKey(name);
  const isCalledSo = (pin: Pin): boolean =>
    [pin.name, ...pin.otherNames].some((known) => nameKey(known) === key);
  let pin = pins.find((candidate) => candidate.account === account);
  if (!pin) {
    const isNamesake = pins.some(isCalledSo);
    pin = {
      account,
      identity,
      name,
      otherNames: [],
      emails: [],
      earlierIdentities: [],
      isCompared: false,
      isNamesake,
    };
    pins.push(pin);
  } else if (!isCalledSo(pin)) {
    pin.isNamesake ||= pins.some(isCalledSo);
    pin.otherNames.push(name);
  }
  if (email !== undefined && !pin.emails.includes(email)) pin.emails.push(email);
  return pin;
}
