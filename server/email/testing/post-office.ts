import { pino } from "pino";
import type { Db } from "../../db/db.ts";
import { readSettings, type Settings } from "../../settings.ts";
import { openSite } from "../../site.ts";
import type { MailServices } from "../courier.ts";
import type { Delivery, Letter, Mailer, QueueMail } from "../mailer.ts";
import { createMailer } from "../queue.ts";

export const SITE = "https://polls.example.org";
export const SECRET_LINK = `${SITE}/poll/1?a=1&b=2#seat-secret`;

/** A mailer with one kind of email, whose jobs are addresses. */
export interface PostOffice extends MailServices {
  mailer: Mailer;
  queue: QueueMail<string>;
  /** Replace it to send something else. */
  compose(to: string): Promise<Letter | undefined>;
  /** Replace it to act on a report. */
  onReport(): Promise<void>;
  reportsFor(to: string): Delivery[];
  logged: string[];
}

export function letterTo(to: string, changes: Partial<Letter> = {}): Letter {
  return {
    to,
    subject: "Please vote",
    paragraphs: ["Ana asks a confidential question."],
    action: { label: "Open the poll", url: SECRET_LINK },
    ...changes,
  };
}

export async function openPostOffice(db: Db, changes: Partial<Settings>): Promise<PostOffice> {
  const logged: string[] = [];
  const reports = new Map<string, Delivery[]>();
  const services: MailServices = {
    db,
    settings: { ...readSettings({}), mailFrom: "Tacit <tacit@example.org>", mailRetrySeconds: 1, ...changes },
    log: pino({}, { write: (line) => logged.push(line) }),
    site: await openSite(db, () => SITE),
  };
  const mailer = await createMailer(services);
  const office: PostOffice = {
    ...services,
    mailer,
    logged,
    compose: async (to) => letterTo(to),
    onReport: async () => {},
    reportsFor: (to) => reports.get(to) ?? [],
    queue: mailer.define<string>({
      name: "test",
      compose: (to) => office.compose(to),
      report(to, delivery) {
        reports.set(to, [...office.reportsFor(to), delivery]);
        return office.onReport();
      },
    }),
  };
  return office;
}
