import { bytesToNumberLE } from "@noble/curves/utils.js";
import { base64urlnopad } from "@scure/base";
import { ORDER, Point } from "./group.ts";
import { times } from "./lists.ts";
import { demand, Refusal } from "./refusal.ts";

const VERSION = 1;
const LAST_TIME = 253_402_300_799n;
const utf8 = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });

/** A value with the bytes that it was read from, which is what transcripts absorb. */
export interface Encoded<T> {
  value: T;
  bytes: Uint8Array;
}

/** Runs a library's decoder, which throws on bad input. */
export function decoded<T>(decode: () => T, reason: string): T {
  try {
    return decode();
  } catch {
    throw new Refusal(reason);
  }
}

export const messageBytes = (text: string): Uint8Array =>
  decoded(() => base64urlnopad.decode(text), "it is not unpadded base64url");

/** A reader at a message's first field. */
export function openMessage(bytes: Uint8Array): Reader {
  const reader = new Reader(bytes);
  demand(reader.u8() === VERSION, "its version is unknown");
  return reader;
}

/** Reads a whole message: the version, the fields, and nothing after them. */
export function readMessage<T>(bytes: Uint8Array, readFields: (reader: Reader) => T): T {
  const reader = openMessage(bytes);
  const value = readFields(reader);
  demand(reader.left === 0, "it has trailing bytes");
  return value;
}

/** Strict Borsh. */
export class Reader {
  private offset = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get left(): number {
    return this.bytes.length - this.offset;
  }

  raw(length: number): Uint8Array {
    demand(length <= this.left, "it is cut short");
    this.offset += length;
    return this.bytes.subarray(this.offset - length, this.offset);
  }

  encoded<T>(read: () => T): Encoded<T> {
    const start = this.offset;
    return { value: read(), bytes: this.bytes.subarray(start, this.offset) };
  }

  private unsigned(length: number): number {
    return this.raw(length).reduceRight((value, byte) => value * 256 + byte, 0);
  }

  u8 = (): number => this.unsigned(1);
  u16 = (): number => this.unsigned(2);
  u32 = (): number => this.unsigned(4);
  u64 = (): bigint => bytesToNumberLE(this.raw(8));
  hash = (): Uint8Array => this.raw(32);
  bool = (): boolean => this.variant([false, true]);

  variant<const T>(variants: readonly T[]): T {
    const variant = variants[this.u8()];
    demand(variant !== undefined, "it has an unknown tag");
    return variant;
  }

  option<T>(read: () => T): T | undefined {
    return this.bool() ? read() : undefined;
  }

  /** No item is empty, so a count above the bytes left is refused before anything is allocated. */
  list<T>(read: () => T, most = Number.POSITIVE_INFINITY): T[] {
    const count = this.u32();
    demand(count <= this.left, "it is cut short");
    demand(count <= most, `a list has more than ${most} items`);
    return times(count, read);
  }

  /** A list whose count follows from the manifest. */
  exactly<T>(count: number, what: string, read: (index: number) => T): T[] {
    demand(this.u32() === count, `it has the wrong number of ${what}`);
    return times(count, read);
  }

  string = (): string => {
    const bytes = this.raw(this.u32());
    return decoded(() => utf8.decode(bytes), "a text is not UTF-8");
  };

  time = (): number => {
    const time = this.u64();
    demand(time <= LAST_TIME, "a time is after the year 9999");
    return Number(time);
  };

  point = (): Point => {
    const bytes = this.raw(32);
    return decoded(() => Point.fromBytes(bytes), "a point is not canonical");
  };

  scalar = (): bigint => {
    const scalar = bytesToNumberLE(this.raw(32));
    demand(scalar < ORDER, "a scalar is not canonical");
    return scalar;
  };
}
