import { useEffect, useState, useSyncExternalStore } from "react";
import type { State } from "#wasm/poll.js";
import { isTransient } from "../../client/errors.ts";
import type { PollSession, Snapshot } from "../../client/polls/session.ts";
import { watchPoll } from "./changes.ts";

const RETRY_MS = 3000;

export const hasEnded = (state: State): boolean => state !== "open" && state !== "closing";

export function useSnapshot(session: PollSession): Snapshot {
  return useSyncExternalStore(session.subscribe, session.snapshot);
}

/** Keeps the session up to date until the poll ends. Returns why it is not, if it is not. */
export function useLivePoll(session: PollSession): Error | undefined {
  const [trouble, setTrouble] = useState<Error>();
  // Once the server is caught out, nothing that it says afterwards may clear the warning.
  const isOver =
    hasEnded(useSnapshot(session).progress.state) || (trouble !== undefined && !isTransient(trouble));

  useEffect(() => {
    if (isOver) return;
    const watching = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    function catchUp(): void {
      if (watching.signal.aborted) return;
      session.sync().then(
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
  }, [session, isOver]);

  return trouble;
}
