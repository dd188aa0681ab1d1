// Limits by address. They never look at the accounts, so meeting one says nothing about who has registered.

import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";
import type { Site } from "../site.ts";

interface Pace {
  name: string;
  attempts: number;
  minutes: number;
}

export interface Limit extends Pace {
  code: string;
  message: string;
}

const DAY_MINUTES = 24 * 60;

const guesses = {
  attempts: 10,
  minutes: 15,
  code: "too-many-guesses",
  message: "there were too many wrong passwords for this address; try again in 15 minutes",
};

const emails = {
  minutes: DAY_MINUTES,
  code: "too-many-emails",
  message: "this address has been sent too many emails today; use one of those, or try again tomorrow",
};

export const limits = {
  signIn: { name: "sign-in", ...guesses },
  /** Apart from signing in, so that a stranger's guesses cannot keep a member from changing the password. */
  confirmation: { name: "confirmation", ...guesses },
  emailsToAddress: { name: "address", attempts: 5, ...emails },
  emailsToInbox: { name: "inbox", attempts: 40, ...emails },
  /** By account. A search tells which addresses have registered, and each edit of a long list repeats it. */
  searchedAddresses: {
    name: "search",
    attempts: 200_000,
    minutes: DAY_MINUTES,
    code: "too-many",
    message: "an account can look up 200,000 addresses a day; try again tomorrow",
  },
} satisfies Record<string, Limit>;

/** Many providers deliver `a.na+anything@` to `ana@`. */
export function inboxOf(email: string): string {
  const [local = "", domain] = email.split("@");
  return `${local.replace(/\+.*|\./g, "")}@${domain}`;
}

export class Counter<L extends Pace = Limit> {
  readonly #key: Buffer;

  constructor(
    site: Site,
    readonly limit: L,
    subject: string,
  ) {
    this.#key = site.derive(`counter ${limit.name}`, subject);
  }

  /** Call before the attempt, so that many at once cannot slip under the limit. */
  async spend(this: Counter, sql: Sql, amount = 1): Promise<void> {
    if (!(await this.trySpend(sql, amount))) throw new Refused(429, this.limit.code, this.limit.message);
  }

  async trySpend(sql: Sql, amount = 1): Promise<boolean> {
    const counted = await sql.query(
      `INSERT INTO account_counters AS old VALUES ($1, $4, now() + make_interval(mins => $2))
       ON CONFLICT (key) DO UPDATE SET
         count = CASE WHEN old.expires_at > now() THEN old.count ELSE 0 END + excluded.count,
         expires_at = CASE WHEN old.expires_at > now() THEN old.expires_at ELSE excluded.expires_at END
       WHERE old.count + excluded.count <= $3 OR old.expires_at <= now()
       RETURNING 1`,
      [this.#key, this.limit.minutes, this.limit.attempts, amount],
    );
    return counted.length > 0;
  }

  async refund(sql: Sql): Promise<void> {
    await sql.query("UPDATE account_counters SET count = count - 1 WHERE key = $1 AND count > 0", [
      this.#key,
    ]);
  }

  async clear(sql: Sql): Promise<void> {
    await sql.query("DELETE FROM account_counters WHERE key = $1", [this.#key]);
  }
}
