import { timingSafeEqual } from "node:crypto";
import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";
import type { Site } from "../site.ts";
import { canonicalAddress } from "./address.ts";

const PART_BYTES = 16;

/** Stands for an address, in the database and in links. A `+tag` is no way around an opt-out. */
export function recipientId(site: Site, address: string): Buffer {
  return site
    .derive("opt-out recipient", canonicalAddress(address).replace(/(?<=.)\+[^@]*/, ""))
    .subarray(0, PART_BYTES);
}

/** The version, the recipient's id, and proof that this site made it. It never expires. */
function tokenFor(site: Site, recipient: Buffer): string {
  const proof = site.derive("opt-out token 1", recipient.toString("hex")).subarray(0, PART_BYTES);
  return `1.${Buffer.concat([recipient, proof]).toString("base64url")}`;
}

export function optOutUrl(site: Site, recipient: Buffer): string {
  return `${site.address()}/opt-out#${tokenFor(site, recipient)}`;
}

export function recipientOfToken(site: Site, token: string): Buffer {
  const recipient = Buffer.from(token.slice("1.".length), "base64url").subarray(0, PART_BYTES);
  const given = Buffer.from(token);
  const expected = Buffer.from(tokenFor(site, recipient));
  if (given.length === expected.length && timingSafeEqual(given, expected)) return recipient;
  throw new Refused(400, "wrong-link", "this opt-out link is incomplete, or was made by another server");
}

export async function isOptedOut(sql: Sql, recipient: Buffer): Promise<boolean> {
  return (await sql.query("SELECT 1 FROM mail_opt_outs WHERE recipient = $1", [recipient])).length > 0;
}

export async function setOptedOut(sql: Sql, recipient: Buffer, optedOut: boolean): Promise<void> {
  await sql.query(
    optedOut
      ? "INSERT INTO mail_opt_outs (recipient) VALUES ($1) ON CONFLICT DO NOTHING"
      : "DELETE FROM mail_opt_outs WHERE recipient = $1",
    [recipient],
  );
}
