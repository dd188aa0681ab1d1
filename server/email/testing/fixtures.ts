import { once } from "node:events";
import type { AddressInfo } from "node:net";
import express from "express";
import { afterAll, beforeAll, beforeEach, onTestFinished } from "vitest";
import { type Smtp, type SmtpOptions, startSmtp } from "../../../tests/support/smtp.ts";
import { API_ROOT } from "../../api/common.ts";
import type { Db } from "../../db/db.ts";
import { openDb } from "../../db/open.ts";
import { log } from "../../db/testing/open-for-test.ts";
import { answerErrors } from "../../http/refusal.ts";
import type { Services } from "../../services.ts";
import type { Settings } from "../../settings.ts";
import { scratchFolder, type TestDatabase } from "../../testing/databases.ts";
import { Jobs, type MailJob } from "../jobs.ts";
import { emailRouter } from "../routes.ts";
import { openPostOffice, type PostOffice } from "./post-office.ts";

/** One database for the enclosing suite, emptied of mail before each test. It is filled in before the first. */
export function dbForSuite(database: TestDatabase): Db {
  const db = {} as Db;
  beforeAll(async () => {
    Object.assign(db, await openDb({ ...(await database.create()), log }));
    await Jobs.open(db);
  });
  beforeEach(() => db.script("DELETE FROM pgboss.job; DELETE FROM mail_opt_outs; DELETE FROM mail_spending"));
  afterAll(() => db.close());
  return db;
}

export async function smtpForTest(options?: SmtpOptions): Promise<Smtp> {
  const smtp = await startSmtp(options);
  onTestFinished(() => smtp.stop());
  return smtp;
}

export async function officeForTest(db: Db, changes: Partial<Settings> = {}): Promise<PostOffice> {
  const office = await openPostOffice(db, { dataDir: await scratchFolder(), ...changes });
  onTestFinished(() => office.mailer.stop());
  await office.mailer.start();
  return office;
}

/** Serves the email routes alone, and gives their origin. */
export async function routesForTest(office: PostOffice): Promise<string> {
  const router = emailRouter(office as PostOffice & Services);
  const server = express().use(API_ROOT, router).use(answerErrors(office.log)).listen(0, "127.0.0.1");
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, "listening");
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function queuedJobs(db: Db): Promise<MailJob[]> {
  const rows = await db.query<{ data: MailJob }>("SELECT data FROM pgboss.job");
  return rows.map(({ data }) => data);
}

export const never = (): Promise<never> => new Promise(() => {});
