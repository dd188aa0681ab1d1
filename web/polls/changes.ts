import { routeUrl } from "../../client/http.ts";
import { POLL_EVENTS_PATH } from "../../server/api/polls.ts";

const RECONNECT_MS = 3000;

/**
 * Calls `onChange` whenever the poll may have changed or the connection has dropped, until `signal` aborts.
 * Browsers allow only six connections to a server, so hidden tabs hold none and visible ones share one.
 */
export function watchPoll(poll: string, onChange: () => void, signal: AbortSignal): void {
  const otherTabs = new BroadcastChannel(`poll-${poll}`);
  otherTabs.onmessage = onChange;
  let visit = new AbortController();

  function tellAll(): void {
    otherTabs.postMessage(null);
    onChange();
  }

  function followVisibility(): void {
    visit.abort();
    if (document.hidden) return;
    visit = new AbortController();
    const until = visit.signal;
    onChange();
    navigator.locks
      .request(`poll-${poll}`, { signal: until }, () => listen(poll, tellAll, until))
      // Locks are refused where storage is blocked.
      .catch(() => listen(poll, tellAll, until));
  }

  document.addEventListener("visibilitychange", followVisibility, { signal });
  addEventListener("online", followVisibility, { signal });
  signal.addEventListener("abort", () => {
    visit.abort();
    otherTabs.close();
  });
  followVisibility();
}

/** Reconnects by itself, because `EventSource` gives up after an error page from a proxy. */
async function listen(poll: string, onEvent: () => void, until: AbortSignal): Promise<void> {
  while (!until.aborted) {
    const source = new EventSource(routeUrl(location.origin, POLL_EVENTS_PATH, poll));
    source.onmessage = onEvent;
    await new Promise<void>((resolve) => {
      until.onabort = () => resolve();
      source.onerror = () => {
        source.close();
        onEvent();
        setTimeout(resolve, RECONNECT_MS);
      };
    });
    source.close();
  }
}
