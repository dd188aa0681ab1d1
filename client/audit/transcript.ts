import { bytesToNumberLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { reduce } from "./group.ts";

/** Named values in order, each as its bytes or as pieces to be joined. */
type Fields = Record<string, Uint8Array | Uint8Array[]>;

const littleEndian =
  (length: number) =>
  (value: number): Uint8Array =>
    new Uint8Array(length).map((_, index) => Math.floor(value / 256 ** index) % 256);

export const u8 = littleEndian(1);
export const u16 = littleEndian(2);
export const u32 = littleEndian(4);
export const u64 = littleEndian(8);
export const list = (items: Uint8Array[]): Uint8Array[] => [u32(items.length), ...items];
export const option = (value?: Uint8Array): Uint8Array[] => (value ? [u8(1), value] : [u8(0)]);

export class Transcript {
  constructor(private readonly state: ReturnType<typeof sha512.create>) {}

  /** A new transcript, with more fields. */
  and(fields: Fields): Transcript {
    const state = this.state.clone();
    for (const [name, value] of Object.entries(fields)) {
      const parts = Array.isArray(value) ? value : [value];
      state.update(u32(name.length)).update(utf8ToBytes(name));
      state.update(u32(parts.reduce((length, part) => length + part.length, 0)));
      for (const part of parts) state.update(part);
    }
    return new Transcript(state);
  }

  digest(): Uint8Array {
    return this.state.clone().digest();
  }

  hash(): Uint8Array {
    return this.digest().subarray(0, 32);
  }

  scalar(): bigint {
    return reduce(bytesToNumberLE(this.digest()));
  }

  /** The weight stream: each call gives its next 128-bit integer. */
  weights(): () => bigint {
    let block = 0;
    let unused: Uint8Array = new Uint8Array();
    return () => {
      if (unused.length === 0) unused = this.and({ block: u32(block++) }).digest();
      const weight = bytesToNumberLE(unused.subarray(0, 16));
      unused = unused.subarray(16);
      return weight;
    };
  }
}

export const transcript = (label: string, fields: Fields): Transcript =>
  new Transcript(sha512.create()).and({ "tacit-poll-v1": utf8ToBytes(label), ...fields });

export const partHash = (part: Uint8Array): Uint8Array => transcript("part-hash", { part }).hash();

export const listHash = (hashes: Uint8Array[]): Uint8Array =>
  transcript("list-hash", { hashes: list(hashes) }).hash();
