// A program for tests to kill: it queues one letter and works on the queue for ever.
import { pino } from "pino";
import { openDb } from "../../db/open.ts";
import { openPostOffice } from "./post-office.ts";

const { location, smtpUrl, to } = JSON.parse(process.argv.at(-1) ?? "");
const db = await openDb({ ...location, log: pino({ enabled: false }) });
const office = await openPostOffice(db, { dataDir: location.dataDir, smtpUrl });
await office.queue(db, [to]);
await office.mailer.start();
