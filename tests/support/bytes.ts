import { createHash } from "node:crypto";

const BASE32 = "abcdefghijklmnopqrstuvwxyz234567";

export const bytesOf = (message: string): Buffer => Buffer.from(message, "base64url");

/** Flips the lowest bit of one byte. A negative offset counts from the end. */
export function flipped(message: string, offset: number): string {
  const bytes = bytesOf(message);
  const index = offset < 0 ? bytes.length + offset : offset;
  bytes.writeUInt8(bytes.readUInt8(index) ^ 1, index);
  return bytes.toString("base64url");
}

export const shortened = (message: string): string => bytesOf(message).subarray(0, -1).toString("base64url");

export const lengthened = (message: string): string =>
  Buffer.concat([bytesOf(message), Buffer.of(0)]).toString("base64url");

/** The core's hash of a step, from docs/protocol.md, so that a seat can sign for bytes that it should not. */
export function partHash(message: string): string {
  const hash = createHash("sha512");
  for (const value of ["tacit-poll-v1", "part-hash", "part", bytesOf(message)]) {
    const length = Buffer.alloc(4);
    length.writeUInt32LE(Buffer.byteLength(value));
    hash.update(length).update(value);
  }
  const bits = [...hash.digest().subarray(0, 32)].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  return bits.replace(/.{1,5}/g, (five) => BASE32.charAt(Number.parseInt(five.padEnd(5, "0"), 2)));
}

export function hexOfBase32(text: string): string {
  const bits = [...text].map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, "0")).join("");
  return Buffer.from(bits.match(/.{8}/g)?.map((eight) => Number.parseInt(eight, 2)) ?? []).toString("hex");
}
