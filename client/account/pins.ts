// Whose keys these are: trusted on first use, and never changed without the member's word.

import { TacitError } from "../errors.ts";
import { accountBytes } from "./keys.ts";
import type { Member } from "./member.ts";
import { PinIndex } from "./pin-index.ts";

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

/** An account's data could not hold a pin for every seat of a large poll. */
const MOST_PINNED_AT_ONCE = 2000;

/** `checkPins` for a poll. In a large one everyone is compared, but only the `trusted` accounts are pinned. */
export async function checkPollPins(
  member: Member,
  people: Person[],
  trusted: string[],
): Promise<KeyChange[]> {
  if (people.length <= MOST_PINNED_AT_ONCE) return (await checkPins(member, people)).changed;
  return member.changeData(({ pins }) => {
    const { changed } = comparePins(pins, member, people);
    const toPin = people.filter(({ account }) => trusted.includes(account));
    pinInto(pins, member, [...toPin, ...changed.map(({ person }) => person)]);
    return changed;
  });
}

/** What `checkPins` would find. Anyone can name a member in a poll, so merely looking at one pins nobody. */
export function comparePins(pins: Pin[], member: Member, people: Person[]): PinCheck {
  return pinInto(structuredClone(pins), member, people);
}

function pinInto(pins: Pin[], member: Member, people: Person[]): PinCheck {
  const index = new PinIndex(pins);
  const changed = new Map<string, KeyChange>();
  const namesakes = new Map<string, Person>();
  for (const person of people.filter((person) => !isSelf(member, person))) {
    const { account, identity, name, email } = person;
    const key = JSON.stringify([account, identity, email]);
    const pinned = [...index.withEmail(email), index.ofAccount(account)].find(
      (pin) => pin && contradicts(pin, person),
    );
    if (pinned) {
      pinned.offered = { account, identity, name, email };
      if (!changed.has(key)) changed.set(key, { person, pinned });
    } else if (note(index, person).isNamesake && !namesakes.has(key)) {
      namesakes.set(key, person);
    }
  }
  return { changed: [...changed.values()], namesakes: [...namesakes.values()] };
}

export function forgetPerson(member: Member, account: string): Promise<void> {
  return member.changeData((data) => {
    data.pins = data.pins.filter((pin) => pin.account !== account);
  });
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
    const pin = note(new PinIndex(pins), person);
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
    const pin = note(new PinIndex(pins), person);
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
function note(index: PinIndex, { account, identity, name, email }: Person): Pin {
  const calledSo = index.knownAs(name);
  let pin = index.ofAccount(account);
  if (!pin) {
    const isNamesake = calledSo.length > 0;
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
    index.pins.push(pin);
  } else if (!calledSo.includes(pin)) {
    pin.isNamesake ||= calledSo.length > 0;
    pin.otherNames.push(name);
  }
  if (email !== undefined && !pin.emails.includes(email)) pin.emails.push(email);
  index.enter(pin);
  return pin;
}
