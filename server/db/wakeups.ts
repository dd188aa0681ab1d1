import { EventEmitter } from "node:events";
import type { Db, Sql } from "./db.ts";

/** Their subjects are polls, meetings and accounts. */
type Channel = "poll_changed" | "meeting_changed" | "mailbox_changed";

export interface Wakeups {
  /** Calls `onChange` whenever the subject may have changed, on any server. Returns how to stop. */
  watch(subject: string, onChange: () => void): () => void;
}

/** Wakes the subjects' watchers when the transaction commits. */
export async function announceChanges(sql: Sql, channel: Channel, subjects: string[]): Promise<void> {
  await sql.query("SELECT pg_notify($1, subject) FROM unnest($2::text[]) subject", [channel, subjects]);
}

export async function listenForChanges(db: Db, channel: Channel): Promise<Wakeups> {
  const watchers = new EventEmitter().setMaxListeners(0);
  await db.listen(channel, (subject) => {
    for (const changed of subject === undefined ? watchers.eventNames() : [subject]) watchers.emit(changed);
  });
  return {
    watch(subject, onChange) {
      watchers.on(subject, onChange);
      return () => void watchers.off(subject, onChange);
    },
  };
}
