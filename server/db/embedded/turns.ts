import { setImmediate } from "node:timers/promises";

/** PGlite computes on the calling thread, so a run of queries would otherwise starve timers and sockets. */
export function yieldToEventLoop(): Promise<void> {
  return setImmediate();
}

/** Runs tasks one at a time, in order, and lets the event loop go round before each. */
export class Turns {
  private last: Promise<unknown> = Promise.resolve();

  take<T>(task: () => Promise<T>): Promise<T> {
    const result = this.last.then(yieldToEventLoop).then(task);
    // A failure is the caller's business and must not hold up the next task.
    this.last = result.catch(() => {});
    return result;
  }
}
