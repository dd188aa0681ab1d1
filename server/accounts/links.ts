import { LINK_PATHS, type LinkPurpose } from "../api/accounts.ts";
import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";
import type { Services } from "../services.ts";
import { hashOf, matches, newToken } from "./tokens.ts";

/** As long as the limit on emails lasts, so that whoever uses that up leaves the owner links that work. */
export const LINK_HOURS = 24;

export const linkExpired = (): Refused =>
  new Refused(410, "link-expired", "this link has been used or has expired");

export async function newLink({ db, site }: Services, purpose: LinkPurpose, email: string): Promise<string> {
  const token = newToken();
  await db.query(
    `INSERT INTO account_links (token_hash, purpose, email, expires_at)
     VALUES ($1, $2, $3, now() + make_interval(hours => $4))`,
    [hashOf(token), purpose, email, LINK_HOURS],
  );
  return `${site.address()}${LINK_PATHS[purpose]}#${token}`;
}

/** The address that the link was sent to. */
export async function addressOfLink(sql: Sql, purpose: LinkPurpose, token: string): Promise<string> {
  const [link] = await sql.query<{ email: string }>(
    "SELECT email FROM account_links WHERE token_hash = $1 AND purpose = $2 AND expires_at > now()",
    [hashOf(token), purpose],
  );
  if (!link) throw linkExpired();
  return link.email;
}

/** Uses up this link and every other to the same address. Call it in the transaction that it permits. */
export async function useLink(sql: Sql, email: string, token: string): Promise<void> {
  const removed = await removeLinks(sql, email);
  if (!removed.some((hash) => matches(token, hash))) throw linkExpired();
}

export async function removeLinks(sql: Sql, email: string): Promise<Buffer[]> {
  const rows = await sql.query<{ token_hash: Buffer }>(
    "DELETE FROM account_links WHERE email = $1 RETURNING token_hash",
    [email],
  );
  return rows.map((row) => row.token_hash);
}
