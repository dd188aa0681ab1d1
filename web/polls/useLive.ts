import { useEffect, useState } from "react";
import { isTransient } from "../../client/errors.ts";
import { routeUrl } from "../../client/http.ts";
import { watchChanges } from "./changes.ts";

const RETRY_MS = 3000;

interface Following {
  /** The route of the events, and the id that goes in it. */
  path: string;
  id: string | undefined;
  isIdle: boolean;
  /** The least time between two requests. */
  pauseMs?: number;
}

/** Keeps a session up to date. Returns why it is not, if it is not. */
export function useLive(
  session: { sync(): Promise<unknown> } | undefined,
  { path, id, isIdle, pauseMs = 0 }: Following,
): Error | undefined {
  const [last, setLast] = useState<{ session: unknown; error?: Error }>();
  const trouble = last?.session === session ? last?.error : undefined;
  const isOver = isIdle || isFinal(trouble);

  useEffect(() => {
    if (isOver || !session) return;
    const watching = new AbortController();
    let retry: ReturnType<typeof setTimeout> | undefined;
    const catchUp = pauseMs ? throttled(sync, pauseMs) : sync;
    function note(error?: Error): void {
      setLast((earlier) => {
        const stays = earlier?.session === session && (isFinal(earlier?.error) || earlier?.error === error);
        return stays ? earlier : { session, error };
      });
    }
    async function sync(): Promise<void> {
      if (watching.signal.aborted) return;
      await session?.sync().then(
        () => note(),
        (error: Error) => {
          note(error);
          clearTimeout(retry);
          retry = setTimeout(catchUp, RETRY_MS);
        },
      );
    }
    watchChanges(routeUrl(location.origin, path, id).href, catchUp, watching.signal);
    return () => watching.abort();
  }, [session, path, id, isOver, pauseMs]);

  return trouble;
}

/** Once the server is caught out, nothing that it says afterwards may clear the warning. */
export const isFinal = (trouble: Error | undefined): boolean =>
  trouble !== undefined && !isTransient(trouble);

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
