const RECONNECT_MS = 3000;

/**
 * Calls `onChange` whenever the address `events` reports a change or the connection has dropped, until `signal` aborts.
 * Browsers allow only six connections to a server, so hidden tabs hold none and visible ones share one.
 */
export function watchChanges(events: string, onChange: () => void, signal: AbortSignal): void {
  const otherTabs = new BroadcastChannel(events);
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
      .request(events, { signal: until }, () => listen(events, tellAll, until))
      // Locks are refused where storage is blocked.
      .catch(() => listen(events, tellAll, until));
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
async function listen(events: string, onEvent: () => void, until: AbortSignal): Promise<void> {
  while (!until.aborted) {
    const source = new EventSource(events);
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
