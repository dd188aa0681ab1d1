import { ed25519 } from "@noble/curves/ed25519.js";
import { bytesToNumberLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import type { PollRecord, Terms } from "#wasm/poll.js";
import { list, option, type Transcript, transcript, u8 } from "../../../client/audit/transcript.ts";
import type { Dice } from "./dice.ts";
import { asText, encodeTerms, join, message, point, scalar } from "./encode.ts";

export interface Member {
  account: Uint8Array;
  identitySecret: bigint;
  /** Added to the identity key. */
  torsion?: InstanceType<typeof ed25519.Point>;
  /** In place of the key's own. */
  purpose?: number;
}

export interface Holder {
  secret: bigint;
  purpose: number;
  member?: Member;
}

export interface Holders {
  organiser: Holder;
  server: Holder;
  seats: Holder[];
  closers: Holder[];
}

export interface ManifestCheat {
  holders?(holders: Holders): void;
  terms?(bytes: Uint8Array): Uint8Array;
  signer?: bigint;
}

export function sign(dice: Dice, signed: Transcript, secret: bigint, nonce = dice.scalar()) {
  const commitment = point(nonce);
  return join(commitment, scalar(nonce + secret * signed.and({ key: point(secret), commitment }).scalar()));
}

export const newMember = (dice: Dice): Member => ({ account: dice.bytes(16), identitySecret: dice.scalar() });

function endorse(dice: Dice, { account, identitySecret, torsion }: Member, purpose: number, key: Uint8Array) {
  const { BASE, ZERO } = ed25519.Point;
  const A = BASE.multiplyUnsafe(identitySecret)
    .add(torsion ?? ZERO)
    .toBytes();
  const endorsed = transcript("endorsement", { purpose: u8(purpose), account, key }).hash();
  for (;;) {
    const nonce = dice.scalar();
    const R = BASE.multiplyUnsafe(nonce).toBytes();
    const c = bytesToNumberLE(scalar(bytesToNumberLE(sha512(join(R, A, endorsed)))));
    // A multiple of 8 clears any torsion, whichever of `c` and `A` a verifier negates.
    if (torsion && c % 8n !== 0n) continue;
    const z = scalar(nonce + c * identitySecret);
    const signed = z.with(31, (z[31] ?? 0) | ((A[31] ?? 0) & 0x80));
    return { identity: ed25519.utils.toMontgomery(A), signature: join(R, signed) };
  }
}

/** Signs any terms, valid or not, under keys of its own making. */
export function forgeManifest(dice: Dice, terms: Terms, cheat: ManifestCheat = {}) {
  const holder = (purpose: number, kind = ""): Holder => ({
    secret: dice.scalar(),
    purpose,
    member: kind === "member" ? newMember(dice) : undefined,
  });
  const holders = {
    organiser: holder(3),
    server: holder(2),
    seats: terms.seats.map(({ kind }) => holder(0, kind)),
    closers: terms.closers.map(({ kind }) => holder(1, kind)),
  };
  cheat.holders?.(holders);
  const id = dice.bytes(16);
  const credential = ({ secret, purpose, member }: Holder) => {
    const key = point(secret);
    const by = member && endorse(dice, member, member.purpose ?? purpose, key);
    const possession = transcript("possession", { purpose: u8(purpose), owner: by?.identity ?? id });
    return join(
      key,
      sign(dice, possession, secret),
      option(by && join(member.account, by.identity, by.signature)),
    );
  };
  const statement = join(
    id,
    cheat.terms?.(encodeTerms(terms)) ?? encodeTerms(terms),
    [holders.organiser, holders.server].map(credential),
    list(holders.seats.map(credential)),
    list(holders.closers.map(credential)),
  );
  const signer = cheat.signer ?? holders.organiser.secret;
  const bytes = message(statement, sign(dice, transcript("manifest", { statement }), signer));
  const record: PollRecord = {
    format: "tacit-record-1",
    title: terms.title,
    state: "open",
    turnout: 0,
    outcomes: null,
    manifest: asText(bytes),
    steps: [],
    notices: [],
    freeze: null,
    shares: [],
    result: null,
  };
  return { record, holders, hash: transcript("manifest-hash", { manifest: bytes }).hash() };
}
