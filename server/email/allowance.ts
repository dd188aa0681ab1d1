import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";

const count = (emails: number): string => `${emails.toLocaleString("en")} email${emails === 1 ? "" : "s"}`;

export async function spendAllowance(
  sql: Sql,
  account: string,
  emails: number,
  limit: number,
): Promise<void> {
  if (emails === 0) return;
  const [row] = await sql.query<{ available: number }>(
    "SELECT spend_mail_allowance($1, $2, $3) AS available",
    [account, emails, limit],
  );
  const left = row?.available ?? 0;
  if (emails <= left) return;
  const message =
    `this needs ${count(emails)}, but an account may send ${count(limit)} in 24 hours ` +
    `and yours has ${left.toLocaleString("en")} left; the server's operator sets that limit, as MAILS_PER_DAY`;
  throw new Refused(429, "mail-limit", message, { limit, left });
}

export async function removeOldSpending(sql: Sql): Promise<void> {
  await sql.query("DELETE FROM mail_spending WHERE spent_at <= now() - interval '24 hours'");
}
