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
  /** The last key that contradicted this pin, kept only so that the member can compare it later. */
  offered?: Person;
}

export interface KeyChange {
  person: Person;
  pinned: Pin;
}

export interface PinCheck {
  changed: KeyChange[];
  namesakes: Person[];
}

/**
 * Pins those who are new. A changed key stays unpinned until `acceptKey`. The member may be among `people`;
 * with a key that is not their own, that is `not-your-key`, which nobody can accept.
 */
export function checkPins(member: Member, people: Person[]): Promise<PinCheck> {
  return member.changeData(({ pins }) => pinInto(pins, member, people));
}

/** What `checkPins` would find. Anyone can name a member in a poll, so merely looking at one pins nobody. */
export function comparePins(pins: Pin[], member: Member, people: Person[]): PinCheck {
  return pinInto(structuredClone(pins), member, people);
}

function pinInto(pins: Pin[], member: Member, people: Person[]): PinCheck {
  const changed: KeyChange[] = [];
  const namesakes: Person[] = [];
  for (const person of people.filter((person) => !isSelf(member, person))) {
    const pinned = pins.find((pin) => contradicts(pin, person));
    if (pinned) {
      const { account, identity, name, email } = person;
      pinned.offered = { account, identity, name, email };
      if (!changed.some((change) => isSame(change.person, person))) changed.push({ person, pinned });
    } else if (note(pins, person).isNamesake && !namesakes.some((other) => isSame(other, person))) {
      namesakes.push(person);
    }
  }
  return { changed, namesakes };
}

export function forgetPerson(member: Member, account: string): Promise<void> {
  return member.changeData((data) => {
    data.pins = data.pins.filter((pin) => pin.account !== account);
  });
}

/** Every name in a poll is compared with every pin, which is too often to normalise each anew. */
const nameKeys = new Map<string, string>();

function keyOf(name: string): string {
  const key = nameKeys.get(name) ?? nameKey(name);
  nameKeys.set(name, key);
  return key;
}

export function isKnownAs(pin: Pin, name: string): boolean {
  const key = keyOf(name);
  return keyOf(pin.name) === key || pin.otherNames.some((known) => keyOf(known) === key);
}

/** For a key whose safety number the member has compared. */
export function acceptKey(member: Member, person: Person): Promise<void> {
  return member.changeData(({ pins }) => {
    if (isSelf(member, person)) return;
    for (const other of pins) {
      // An address passes to a new account when the old one is deleted.
      other.emails = other.emails.filter((email) => email !== person.email);
      if (other.offered?.identity === person.identity) delete other.offered;
    }
    const pin = note(pins, person);
    const known = new Set([...pin.earlierIdentities, pin.identity]);
    known.delete(person.identity);
    Object.assign(pin, { identity: person.identity, earlierIdentities: [...known], ...COMPARED });
  });
}

/** Forgets a key that was offered. It is reported again if it turns up again. */
export function keepPinnedKey(member: Member, account: string): Promise<void> {
  return member.changeData(({ pins }) => {
    delete pins.find((pin) => pin.account === account)?.offered;
  });
}

/** Pins the person too, if they are new. It says nothing for a pin that has another key. */
export function markCompared(member: Member, person: Person): Promise<void> {
  return member.changeData(({ pins }) => {
    const pin = note(pins, person);
    if (pin.identity === person.identity) Object.assign(pin, COMPARED);
  });
}

export function standingOf(pin: Pin): "changed" | "namesake" | "compared" | "unchecked" {
  if (pin.offered) return "changed";
  if (pin.isNamesake) return "namesake";
  return pin.isCompared ? "compared" : "unchecked";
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

/** One half of every safety number of this member's. Reading it out proves their key to anyone. */
export async function ownNumber(member: Member): Promise<string> {
  const { id: account, identity, name } = member;
  return halvesOf(await safetyNumber(member, { account, identity, name }))[0];
}

export function halvesOf(number: string): [string, string] {
  const groups = number.split(" ");
  return [groups.slice(0, 6).join(" "), groups.slice(6).join(" ")];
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
  const isCalledSo = (pin: Pin): boolean => isKnownAs(pin, name);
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
