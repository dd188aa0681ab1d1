import { createHash, randomBytes, timingSafeEqual } from "node:crypto";

export const newToken = (): string => randomBytes(32).toString("hex");

/** A fast hash is enough: each secret is either random or has been through Argon2id on the device. */
export const hashOf = (secret: string): Buffer => createHash("sha256").update(secret).digest();

const NOBODYS_HASH = randomBytes(32);

/** Does the same work whether or not there is a hash to compare with. */
export function matches(secret: string, hash: Buffer | undefined): boolean {
  return timingSafeEqual(hashOf(secret), hash ?? NOBODYS_HASH);
}
