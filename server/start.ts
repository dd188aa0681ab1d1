import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { pino } from "pino";
import { backupRouter } from "./accounts/backups.ts";
import { accountRouter } from "./accounts/routes.ts";
import { removeExpiredSessions } from "./accounts/sessions.ts";
import { createApp } from "./app.ts";
import type { Db } from "./db/db.ts";
import { openDb } from "./db/open.ts";
import { listenForChanges } from "./db/wakeups.ts";
import { createMailer } from "./email/queue.ts";
import { emailRouter } from "./email/routes.ts";
import { groupRouter } from "./groups/routes.ts";
import { definePollMail } from "./invitations/mail.ts";
import { mailingObserver } from "./invitations/observer.ts";
import { invitationRouter } from "./invitations/routes.ts";
import { mailboxRouter } from "./mailbox/routes.ts";
import { connectSignal } from "./mailbox/services.ts";
import { sweepMailboxes } from "./mailbox/sweeper.ts";
import { meetingRouter } from "./meetings/routes.ts";
import { connectCore, POLL_WORKER } from "./polls/core.ts";
import { Queues } from "./polls/queues.ts";
import { pollRouter } from "./polls/routes.ts";
import { sweepPolls } from "./polls/sweeper.ts";
import { repeat } from "./repeat.ts";
import { roomRouter } from "./rooms/routes.ts";
import type { Settings } from "./settings.ts";
import { openSite } from "./site.ts";
import { Pool } from "./workers/pool.ts";

const KEEP_ALIVE_MS = 125_000;
const POLL_SWEEP_MS = 2000;
const EXPIRY_SWEEP_MS = 600_000;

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
    const pool = new Pool(POLL_WORKER);
    started.push(() => pool.stop());
    const core = connectCore(pool);
    let url = "";
    const site = await openSite(db, () => settings.publicUrl ?? url);
    const mailer = await createMailer({ settings, log, db, site });
    started.push(() => mailer.stop());
    const services = { settings, log, db, core, site, mailer };
    const sendLetters = definePollMail(services);
    const polls = {
      db,
      core,
      wakeups: await listenForChanges(db, "poll_changed"),
      queues: new Queues(),
      observer: mailingObserver(services, sendLetters),
    };
    const mailbox = {
      ...services,
      signal: connectSignal(pool),
      wakeups: await listenForChanges(db, "mailbox_changed"),
    };
    const app = createApp(services, [
      accountRouter(services),
      pollRouter(polls, settings),
      meetingRouter(services, await listenForChanges(db, "meeting_changed")),
      invitationRouter(services, sendLetters),
      groupRouter(services),
      backupRouter(services),
      roomRouter(mailbox),
      mailboxRouter(mailbox),
      emailRouter(services),
    ]);

    const server = app.listen(settings.port, settings.host);
    // Longer than clients and proxies keep an idle connection, so that none is closed just as it is used again.
    server.keepAliveTimeout = KEEP_ALIVE_MS;
    await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
      if (error.code !== "EADDRINUSE") throw error;
      throw new Error(`Port ${settings.port} is in use. Choose another with --port or PORT.`);
    });
    // Whatever is cut off here was not acknowledged, and clients send it again.
    started.push(() => new Promise((closed) => server.close(closed).closeAllConnections()));
    url = localUrl(server.address() as AddressInfo);
    // Only now is the address for links known.
    await mailer.start();
    started.push(
      repeat(POLL_SWEEP_MS, () => sweepPolls(polls, log), log),
      repeat(EXPIRY_SWEEP_MS, () => removeExpiredSessions(db), log),
      repeat(EXPIRY_SWEEP_MS, () => sweepMailboxes(db), log),
    );
    return { url, db, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

function localUrl({ address, family, port }: AddressInfo): string {
  if (["127.0.0.1", "0.0.0.0", "::"].includes(address)) return `http://localhost:${port}`;
  return `http://${family === "IPv6" ? `[${address}]` : address}:${port}`;
}
