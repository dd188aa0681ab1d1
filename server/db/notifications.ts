import type { Logger } from "pino";

export type OnNotify = (payload: string | undefined) => void;

export function listenStatement(channel: string): string {
  return `LISTEN "${channel.replaceAll('"', '""')}"`;
}

/** Callbacks run inside the driver, where an exception would take the process down. */
export function loggingFailures(onNotify: OnNotify, log: Logger): OnNotify {
  return (payload) => {
    try {
      onNotify(payload);
    } catch (err) {
      log.error({ err }, "A notification handler failed");
    }
  };
}
