import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";
import type { Services } from "../services.ts";
import { Counter, type Limit } from "./counters.ts";
import { type AccountRow, findAccount, holdAccount } from "./storage.ts";
import { matches } from "./tokens.ts";

/**
 * Runs `work` in a transaction if `login` is the password's key for this address. A wrong password and an
 * unknown address take the same steps and get the same answer.
 */
export async function withPassword<T>(
  { db, site }: Services,
  limit: Limit,
  { email, login }: { email: string; login: string },
  work: (sql: Sql, account: AccountRow) => Promise<T>,
): Promise<T> {
  const check = (account: AccountRow | undefined): AccountRow => {
    if (matches(login, account?.password_hash) && account) return account;
    throw new Refused(403, "wrong-password", "the address or the password is wrong");
  };
  const guesses = new Counter(site, limit, email);
  await guesses.spend(db);
  check(await findAccount(db, email));
  await guesses.refund(db);
  // Checked again under the lock, so that no session outlives a password change that it raced.
  return db.transaction(async (sql) => work(sql, check(await holdAccount(sql, email))));
}
