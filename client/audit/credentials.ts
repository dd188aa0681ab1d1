import { bytesToHex } from "@noble/hashes/utils.js";
import type { Batch } from "./batch.ts";
import { isDistinct, item } from "./lists.ts";
import { checkSignature, type Key, readSignature, type Signature } from "./proofs.ts";
import type { Reader } from "./reader.ts";
import { demand } from "./refusal.ts";
import type { Terms } from "./terms.ts";
import { transcript, u8 } from "./transcript.ts";
import { checkXeddsa } from "./xeddsa.ts";

const PURPOSE = { seat: 0, closer: 1, server: 2, organiser: 3 };

interface Endorsement {
  account: Uint8Array;
  identity: Uint8Array;
  signature: Uint8Array;
}

interface Credential {
  key: Key;
  possession: Signature;
  member: Endorsement | undefined;
}

export interface Credentials {
  organiser: Credential;
  server: Credential;
  seats: Credential[];
  closers: Credential[];
}

export function readCredentials(reader: Reader, terms: Terms): Credentials {
  const read = (): Credential => ({
    key: reader.encoded(reader.point),
    possession: readSignature(reader),
    member: reader.option(() => ({
      account: reader.raw(16),
      identity: reader.raw(32),
      signature: reader.raw(64),
    })),
  });
  return {
    organiser: read(),
    server: read(),
    seats: reader.exactly(terms.seats.length, "seats' keys", read),
    closers: reader.exactly(terms.closers.length, "closers' keys", read),
  };
}

export function checkCredentials(batch: Batch, poll: Uint8Array, terms: Terms, keys: Credentials): void {
  checkHolders(terms, keys);
  const check = (purpose: number, { key, possession, member }: Credential): void => {
    demand(!key.value.is0(), "a key is the identity");
    const signed = transcript("possession", { purpose: u8(purpose), owner: member?.identity ?? poll });
    checkSignature(batch, signed, key, possession, "a proof of possession does not hold");
    batch.count("proofs of possession");
    if (!member) return;
    const endorsed = transcript("endorsement", {
      purpose: u8(purpose),
      account: member.account,
      key: key.bytes,
    });
    checkXeddsa(member.identity, endorsed.hash(), member.signature);
    batch.count("members' endorsements");
  };
  check(PURPOSE.organiser, keys.organiser);
  check(PURPOSE.server, keys.server);
  for (const seat of keys.seats) check(PURPOSE.seat, seat);
  for (const closer of keys.closers) check(PURPOSE.closer, closer);
}

/** Who must be endorsed, and that nobody stands in two places of a kind. */
function checkHolders(terms: Terms, { organiser, server, seats, closers }: Credentials): void {
  const endorsedAsStated = (holders: { kind: string }[], keys: Credential[]): boolean =>
    holders.every(({ kind }, index) => (kind === "member") === Boolean(item(keys, index).member));
  demand(
    !server.member && endorsedAsStated(terms.seats, seats) && endorsedAsStated(terms.closers, closers),
    "the keys are not endorsed exactly where they belong to members",
  );

  const all = [organiser, server, ...seats, ...closers];
  demand(isDistinct(all.map(({ key }) => bytesToHex(key.bytes))), "a key is used twice");

  const identities = new Map<string, string>();
  for (const { account, identity } of membersOf(all)) {
    demand((identities.get(account) ?? identity) === identity, "an account has two identity keys");
    identities.set(account, identity);
  }

  const closing = terms.closers.map(({ kind }, j) => (kind === "organiser" ? organiser : item(closers, j)));
  // One account has one identity key, so distinct identity keys mean distinct accounts too.
  for (const holders of [seats, closing]) {
    demand(
      isDistinct(membersOf(holders).map(({ identity }) => identity)),
      "a member holds two seats, or is two closers",
    );
  }
}

const membersOf = (credentials: Credential[]): { account: string; identity: string }[] =>
  credentials.flatMap(({ member }) =>
    member ? { account: bytesToHex(member.account), identity: bytesToHex(member.identity) } : [],
  );
