import { useEffect, useState, useSyncExternalStore } from "react";
import type { State } from "#wasm/poll.js";
import { isTransient } from "../../client/errors.ts";
import type { PollSession, Snapshot } from "../../client/polls/session.ts";
import { watchPoll } from "./changes.ts";

const RETRY_MS = 3000;
/** Catching up costs more the more seats there are, and so many voters would never let a page rest. */
const MANY_SEATS = 300;
const LARGE_POLL_PAUSE_MS = 3000;

export const hasEnded = (state: State): boolean => state !== "open" && state !== "closing";

export function useSnapshot(session: PollSession): Snapshot {
  return useSyncExternalStore(session.subscribe, session.snapshot);
}

/** Keeps the session up to date until the poll ends. Returns why it is not, if it is not. */
export function useLivePoll(session: PollSession): Error | undefined {
  const [trouble, setTrouble] = useState<Error>();
  const { progress, history, isSkipped } = useSnapshot(session);
  // A receipt must be checked against the record, so it ends the skipping.
  const isSkipping = isSkipped && !Object.values(history.seats).some(({ receipt }) => receipt);
  // Once the server is caught out, nothing that it says afterwards may clear the warning.
  const isOver = hasEnded(progress.state) || (trouble !== undefined && !isTransient(trouble));

  useEffect(() => {
    if (isOver || isSkipping) return;
    const watching = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    const pause = session.description.terms.seats.length > MANY_SEATS ? LARGE_POLL_PAUSE_MS : 0;
    const catchUp = pause ? throttled(sync, pause) : sync;
    async function sync(): Promise<void> {
      if (watching.signal.aborted) return;
      await session.sync().then(
        () => setTrouble((earlier) => (isTransient(earlier) ? undefined : earlier)),
        (error: Error) => {
          setTrouble((earlier) => (earlier && !isTransient(earlier) ? earlier : error));
          clearTimeout(retry);
          retry = setTimeout(catchUp, RETRY_MS);
        },
      );
    }
    watchPoll(session.link.poll, catchUp, watching.signal);
    return () => watching.abort();
  }, [session, isOver, isSkipping]);

  return trouble;
}

/** Runs `task` at once, and serves all calls during it or the pause after it with one more run. */
function throttled(task: () => Promise<void>, pauseMs: number): () => Promise<void> {
  let isBusy = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isBusy) return;
    isBusy = true;
    while (isWanted) {
      isWanted = false;
      await task();
      await new Promise((resolve) => setTimeout(resolve, pauseMs));
    }
    isBusy = false;
  };
}
