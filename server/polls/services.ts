import type { Change, Overview, Submission } from "#wasm/poll.js";
import type { Db, Sql } from "../db/db.ts";
import type { Wakeups } from "../db/wakeups.ts";
import type { Core } from "./core.ts";
import type { Queues } from "./queues.ts";

/** Follows a poll's life. The first three run in the transaction that stores the change, and may refuse it. */
export interface PollObserver {
  published(sql: Sql, poll: string, overview: Overview): Promise<void>;
  changed(sql: Sql, poll: string, change: Change, cause: Submission["kind"]): Promise<void>;
  /** A counted poll has taken a ballot. */
  voted(sql: Sql, poll: string, seat: number): Promise<void>;
  /** The poll has ended or been deleted, and the server's secret with it. */
  erased(poll: string): Promise<void>;
}

export interface PollServices {
  db: Db;
  core: Core;
  wakeups: Wakeups;
  queues: Queues;
  observer: PollObserver;
}
