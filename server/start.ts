import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { pino } from "pino";
import { createApp } from "./app.ts";
import type { Db } from "./db/db.ts";
import { openDb } from "./db/open.ts";
import { startCore } from "./polls/core.ts";
import { startSweeper } from "./polls/sweeper.ts";
import { listenForChanges } from "./polls/wakeups.ts";
import type { Settings } from "./settings.ts";

export interface RunningServer {
  /** Where it listens, which behind a proxy is not the public address. */
  url: string;
  /** The embedded database admits one process, so this is the only way to look into it meanwhile. */
  db: Db;
  stop(): Promise<void>;
}

export async function startServer(settings: Settings): Promise<RunningServer> {
  const log = pino({ level: settings.logLevel }, pino.destination(2));
  const started: (() => Promise<unknown>)[] = [];
  const stop = async (): Promise<void> => {
    for (const stopPart of started.splice(0).reverse()) await stopPart();
  };
  try {
    const db = await openDb({ databaseUrl: settings.databaseUrl, dataDir: settings.dataDir, log });
    started.push(() => db.close());
    const { core, stopCore } = startCore();
    started.push(stopCore);
    const polls = { db, core, wakeups: await listenForChanges(db) };
    started.push(startSweeper(polls, log));

    const server = createApp(settings, polls, log).listen(settings.port, settings.host);
    await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      throw new Error(`Port ${settings.port} is in use. Choose another with --port or PORT.`);
    });
    // Whatever is cut off here was not acknowledged, and clients send it again.
    started.push(() => new Promise((closed) => server.close(closed).closeAllConnections()));
    return { url: localUrl(server.address() as AddressInfo), db, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function localUrl({ address, family, port }: AddressInfo): string {
  if (["127.0.0.1", "0.0.0.0", "::"].includes(address)) return `http://localhost:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
