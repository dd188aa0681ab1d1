import type { PollRecord, Terms } from "#wasm/poll.js";
import { lagrange } from "../../../client/audit/group.ts";
import { item, times } from "../../../client/audit/lists.ts";
import { Reader } from "../../../client/audit/reader.ts";
import type { Rule } from "../../../client/audit/rules/rule.ts";
import { readTerms } from "../../../client/audit/terms.ts";
import {
  listHash,
  option,
  partHash,
  type Transcript,
  transcript,
  u8,
  u16,
  u32,
  u64,
} from "../../../client/audit/transcript.ts";
import type { Dice } from "./dice.ts";
import { asText, encodeTerms, join, message, points } from "./encode.ts";
import { forgeManifest, type Holders, sign } from "./manifest.ts";

export const dot = (weights: bigint[], values: bigint[]) =>
  values.reduce((total, value, index) => total + item(weights, index) * value, 0n);

export function parseTerms(terms: Terms) {
  const parsed = readTerms(new Reader(encodeTerms(terms)));
  return { parsed, rules: parsed.questions.map(({ ruleFor }) => ruleFor(parsed.seats)) };
}

export interface FreezeCheat {
  steps?: number;
  head?: Uint8Array;
  notices?: Uint8Array;
  requester?: bigint;
  signer?: bigint;
}

export interface DecryptionCheat {
  head?: Uint8Array;
  secret?: bigint;
  /** Added to the first decrypted point. */
  offset?: bigint;
}

/** Every party of a poll at once. It signs whatever it is told to, and checks nothing. */
export abstract class ForgedPoll {
  readonly record: PollRecord;
  /** The record after each part. */
  readonly stages: PollRecord[] = [];
  readonly receipts: string[] = [];
  readonly holders: Holders;
  readonly hash: Uint8Array;
  readonly rules: Rule[];
  head: Uint8Array;
  protected readonly voters: number[] = [];
  /** The secrets of the closing lane and the fillers. */
  protected readonly closingKeys: bigint[];
  private readonly noticeHashes: Uint8Array[] = [];
  private readonly shareHashes: Uint8Array[] = [];
  private freezeHash?: Uint8Array;
  private cancelHash?: Uint8Array;

  constructor(
    readonly dice: Dice,
    readonly terms: Terms,
  ) {
    ({ record: this.record, holders: this.holders, hash: this.hash } = forgeManifest(dice, terms));
    this.head = this.hash;
    this.rules = parseTerms(terms).rules;
    const { closers, server } = this.holders;
    const positions = closers.map((_, j) => j + 1);
    const F = (y: number) =>
      dot(
        positions.map((x) => lagrange(positions, x, y)),
        closers.map(({ secret }) => secret),
      );
    const k = closers.length;
    this.closingKeys =
      k > 0 ? [server.secret + F(0), ...times(k - terms.threshold, (d) => F(k + 1 + d))] : [];
  }

  /** The entries that may be decrypted. */
  protected abstract entries(): bigint[][];

  /** The tag of the result and what it states, with the `offset` added to its first number. */
  protected abstract statement(
    offset: number,
  ): Pick<PollRecord, "outcomes" | "totals"> & { tag: number; numbers: Uint8Array };

  abstract voteAtRandom(seat: number): this;

  seatSecret = (seat: number) => this.holders.seats[seat]?.secret ?? 1n;

  signed(label: string, statement: Uint8Array, secret: bigint) {
    return message(statement, sign(this.dice, transcript(label, { manifest: this.hash, statement }), secret));
  }

  protected update(changes: Partial<PollRecord>) {
    const record = Object.assign(this.record, changes, { turnout: new Set(this.voters).size });
    const isOnMainLane = this.terms.mainLane && record.turnout === this.terms.seats.length;
    if (this.cancelHash) record.state = "cancelled";
    else if (record.outcomes) record.state = "decided";
    else if (record.freeze && record.turnout < this.terms.minTurnout) record.state = "no-quorum";
    else record.state = record.freeze || isOnMainLane ? "closing" : "open";
    this.stages.push({ ...record });
    return this;
  }

  private notice(bytes: Uint8Array) {
    return this.update({ notices: [...this.record.notices, asText(bytes)] });
  }

  extend(deadline: number, signer = this.holders.organiser.secret) {
    const bytes = this.signed("extension", join(u8(0), u64(deadline)), signer);
    this.noticeHashes.push(partHash(bytes));
    return this.notice(bytes);
  }

  cancel(signer = this.holders.organiser.secret) {
    const bytes = this.signed("cancel", u8(1), signer);
    this.cancelHash = partHash(bytes);
    return this.notice(bytes);
  }

  standAside(seat: number, signer = this.seatSecret(seat)) {
    const bytes = this.signed("stand-aside", join(u8(2), u16(seat)), signer);
    this.noticeHashes.push(partHash(bytes));
    return this.notice(bytes);
  }

  /** With no time, at the organiser's request. */
  freeze(time?: number, cheat: FreezeCheat = {}) {
    const { organiser, server } = this.holders;
    const isCounted = this.terms.mode === "counted";
    const request = this.signed("request", u8(2), cheat.requester ?? organiser.secret).subarray(2);
    const statement = join(
      u32(cheat.steps ?? this.record.steps.length),
      cheat.head ?? this.head,
      cheat.notices ?? listHash(this.noticeHashes),
      u64(time ?? 0),
      option(time === undefined ? request : undefined),
      isCounted ? points(this.entries().flat()) : [],
    );
    const bytes = this.signed(
      isCounted ? "counted-freeze" : "freeze",
      statement,
      cheat.signer ?? server.secret,
    );
    this.freezeHash = partHash(bytes);
    return this.update({ freeze: asText(bytes) });
  }

  private decryption(context: Transcript, secret: bigint, offset = 0n) {
    const bases = this.entries().map((entry) => item(entry, 0));
    const nonce = this.dice.scalar();
    const fields = {
      points: points(bases.map((base, q) => secret * base + (q === 0 ? offset : 0n))),
      commitments: points(bases.map((base) => nonce * base)),
    };
    const signature = sign(this.dice, context.and({ bases: points(bases), ...fields }), secret, nonce);
    return join(fields.points, fields.commitments, signature);
  }

  share(closer: number, { head = this.head, secret, offset }: DecryptionCheat = {}) {
    const freeze = this.freezeHash ?? this.hash;
    const context = transcript("share", { manifest: this.hash, head, freeze, closer: u8(closer) });
    const own = this.holders.closers[closer]?.secret ?? 1n;
    const bytes = message(u8(closer), this.decryption(context, secret ?? own, offset));
    this.shareHashes.push(partHash(bytes));
    return this.update({ shares: [...this.record.shares, asText(bytes)] });
  }

  private covering(label: string, head = this.head) {
    return transcript(label, {
      manifest: this.hash,
      head,
      notices: listHash(this.noticeHashes),
      freeze: option(this.freezeHash),
      shares: listHash(this.shareHashes),
    });
  }

  open(cheat: DecryptionCheat & { misstated?: number; tag?: number } = {}) {
    const time = u64(1_900_000_000);
    const { tag, numbers, ...summary } = this.statement(cheat.misstated ?? 0);
    const context = this.covering("opening", cheat.head).and({ time });
    const decryption = this.decryption(context, cheat.secret ?? this.holders.server.secret, cheat.offset);
    return this.update({
      ...summary,
      result: asText(message(u8(cheat.tag ?? tag), time, numbers, decryption)),
    });
  }

  seal(signer = this.holders.server.secret) {
    const sealed = this.covering("seal").and({ cancel: this.cancelHash ?? this.hash });
    return this.update({ result: asText(message(u8(1), sign(this.dice, sealed, signer))) });
  }

  /** A freeze on request, and the shares of the first closers. */
  close() {
    this.freeze();
    for (let closer = 0; closer < this.terms.threshold; closer++) this.share(closer);
    return this;
  }
}
