import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { nowInSeconds, submit } from "./lifecycle.ts";
import type { PollServices } from "./services.ts";
import { pastDeadline, removeExpired } from "./storage.ts";

const INTERVAL_MS = 2000;

/** Freezes polls at their deadline and deletes expired ones. Any number of servers may. Returns how to stop. */
export function startSweeper(polls: PollServices, log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  const report = (error: Error): void => log.error({ stack: error.stack }, "sweep failed");

  async function sweep(): Promise<void> {
    await removeExpired(polls.db);
    for (const id of await pastDeadline(polls.db, nowInSeconds())) {
      await submit(polls, id, { kind: "tick" }).catch(report);
    }
  }

  const running = (async () => {
    while (!stopping.signal.aborted) {
      await sweep().catch(report);
      await setTimeout(INTERVAL_MS, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
