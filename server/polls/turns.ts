import type { Sql } from "../db/db.ts";
import type { PollServices } from "./services.ts";

/** Long enough to build and upload a wide step on a phone. A slower one only risks building again. */
const TURN_LENGTH = "5 seconds";

/** Below the idle time-outs of common proxies. */
const LONGEST_WAIT_MS = 20_000;

/** Turns run out, and seats leave the queue, without a wake-up. */
const RECHECK_MS = 1000;

/**
 * Queues the seat, and waits until at most `until` seats are ahead of it. Returns how many are.
 * A turn is only advice: it saves simultaneous voters from building steps on the same head.
 */
export async function waitForTurn(
  { db, wakeups }: PollServices,
  poll: string,
  seat: number,
  until: number,
  hungUp: AbortSignal,
): Promise<number> {
  await db.query("DELETE FROM turns WHERE poll_id = $1 AND expires_at <= now()", [poll]);
  // The lock keeps the poll from being deleted between the two halves of the statement.
  await db.query(
    "INSERT INTO turns (poll_id, seat) SELECT id, $2 FROM polls WHERE id = $1 FOR KEY SHARE ON CONFLICT DO NOTHING",
    [poll, seat],
  );
  const giveUpAt = Date.now() + LONGEST_WAIT_MS;
  let wake = (): void => {};
  const unwatch = wakeups.watch(poll, () => wake());
  try {
    // A reading that began before this seat joined would not show it.
    for (let read = readQueue; !hungUp.aborted; read = readQueueTogether) {
      const woken = new Promise<void>((resolve) => {
        wake = resolve;
        setTimeout(resolve, RECHECK_MS).unref();
      });
      // A seat that is no longer queued has nobody to wait for.
      const ahead = Math.max((await read(db, poll)).indexOf(seat), 0);
      if (ahead <= until || Date.now() >= giveUpAt) return ahead;
      await woken;
    }
    await db.query("DELETE FROM turns WHERE poll_id = $1 AND seat = $2", [poll, seat]);
    return 0;
  } finally {
    unwatch();
  }
}

const readings = new Map<string, Promise<number[]>>();

/** A step wakes every waiting seat at once, and one reading serves them all. */
function readQueueTogether(sql: Sql, poll: string): Promise<number[]> {
  const reading = readings.get(poll) ?? readQueue(sql, poll);
  readings.set(poll, reading);
  process.nextTick(() => readings.delete(poll));
  return reading;
}

/** The waiting seats, in order. Starts the clock of whoever is at the front. */
async function readQueue(sql: Sql, poll: string): Promise<number[]> {
  const queue = await sql.query<{ seat: number; started: boolean }>(
    `SELECT seat, expires_at IS NOT NULL AS started FROM turns
     WHERE poll_id = $1 AND (expires_at IS NULL OR expires_at > now()) ORDER BY ticket`,
    [poll],
  );
  if (queue[0]?.started === false) {
    await sql.query(
      "UPDATE turns SET expires_at = now() + $3::interval WHERE poll_id = $1 AND seat = $2 AND expires_at IS NULL",
      [poll, queue[0].seat, TURN_LENGTH],
    );
  }
  return queue.map(({ seat }) => seat);
}
