import { EventEmitter } from "node:events";
import type { Db, Sql } from "../db/db.ts";

const CHANNEL = "poll_changed";

export interface Wakeups {
  /** Calls `onChange` whenever the poll may have changed, on any server. Returns how to stop. */
  watch(poll: string, onChange: () => void): () => void;
}

/** Wakes the poll's watchers when the transaction commits. */
export async function announceChange(sql: Sql, poll: string): Promise<void> {
  await sql.query("SELECT pg_notify($1, $2)", [CHANNEL, poll]);
}

export async function listenForChanges(db: Db): Promise<Wakeups> {
  const watchers = new EventEmitter().setMaxListeners(0);
  await db.listen(CHANNEL, (poll) => {
    for (const changed of poll === undefined ? watchers.eventNames() : [poll]) watchers.emit(changed);
  });
  return {
    watch(poll, onChange) {
      watchers.on(poll, onChange);
      return () => void watchers.off(poll, onChange);
    },
  };
}
