import type { Recipient } from "../api/invitations.ts";
import type { Sql } from "../db/db.ts";
import type { Delivery, Letter } from "../email/mailer.ts";
import type { Services } from "../services.ts";
import { LETTERS, type Occasion } from "./letters.ts";
import { Overviews } from "./overviews.ts";

/** A row of `recipients`, as far as a job names it. */
export interface Addressee {
  role: Recipient["role"];
  position: number;
  round: number;
}

interface Job extends Addressee {
  version: 1;
  poll: string;
  occasion: Occasion;
}

/** Queues one letter to each addressee, with the caller's transaction. */
export type SendLetters = (
  sql: Sql,
  poll: string,
  occasion: Occasion,
  to: Addressee[],
  notBefore?: Date,
) => Promise<void>;

/** Of a row `r` of `recipients`: has yet to act, and still has the keys to. */
export const IS_AWAITED = `(NOT r.has_acted AND (r.identity IS NULL
  OR EXISTS (SELECT 1 FROM accounts WHERE id = r.account AND identity = r.identity)))`;

const THIS_RECIPIENT = "poll_id = $1 AND role = $2 AND position = $3";

const carriesSeatLink = ({ occasion }: Job): boolean => occasion === "invitation" || occasion === "reminder";

export function definePollMail(services: Services): SendLetters {
  const overviews = new Overviews(services);
  const queue = services.mailer.define<Job>({
    name: "poll",
    compose: (job) => compose(services, overviews, job),
    report: (job, delivery) => report(services, job, delivery),
  });
  return (sql, poll, occasion, to, notBefore) =>
    queue(
      sql,
      to.map(({ role, position, round }) => ({ version: 1, poll, occasion, role, position, round })),
      { notBefore },
    );
}

interface Row {
  email: string;
  is_mailed: boolean;
  time_zone: string;
  explanation: string | null;
  observer_fragment: string;
  sender_name: string | null;
  sender_email: string | null;
  state: string;
  deadline: number | null;
  server_secret: string | null;
}

/** Gives no letter if the occasion has passed: a reminder, say, whose seat has voted since it was queued. */
async function compose(
  { db, core, site, mailer }: Services,
  overviews: Overviews,
  job: Job,
): Promise<Letter | undefined> {
  if (job.version !== 1) throw new Error("this version of Tacit does not know the job");
  const { poll, role, position, occasion } = job;
  if (occasion === "ending" && role === "organiser") await mailer.forget(poll);
  // The copy is counted in the same statement that reads the address, so no correction can come between.
  const [row] = await db.query<Row>(
    `UPDATE recipients r SET copies = copies + $4
     FROM mailings m JOIN polls p ON p.id = m.poll_id LEFT JOIN accounts a ON a.id = m.owner
     WHERE m.poll_id = $1 AND r.poll_id = $1 AND r.role = $2 AND r.position = $3 AND CASE $5::text
       WHEN 'invitation' THEN p.state = 'open' AND r.round = $6
       WHEN 'reminder' THEN p.state = 'open' AND ${IS_AWAITED}
       WHEN 'closing' THEN p.state = 'closing' AND ${IS_AWAITED}
       ELSE true END
     RETURNING r.email, r.account IS NULL AS is_mailed, m.time_zone, m.explanation, m.observer_fragment,
       a.name AS sender_name, a.email AS sender_email, p.state,
       extract(epoch FROM p.deadline)::float8 AS deadline, p.server_secret`,
    [poll, role, position, Number(carriesSeatLink(job)), occasion, job.round],
  );
  if (!row) {
    // No report will follow, and the organiser must not be left watching an email that is never sent.
    await db.query(
      `UPDATE recipients SET delivery = NULL, reason = NULL
       WHERE ${THIS_RECIPIENT} AND round = $4 AND delivery IN ('queued', 'retrying')`,
      [poll, role, position, job.round],
    );
    return undefined;
  }

  let fragment = row.observer_fragment;
  const { terms, progress, ballotsPerSeat } = await overviews.of({
    poll,
    observerFragment: fragment,
    state: row.state,
  });
  const isMailedSeat = row.is_mailed && carriesSeatLink(job);
  if (isMailedSeat) {
    if (!row.server_secret) return undefined;
    const { manifestHash } = await core("readLink", poll, fragment);
    fragment = await core("exportMailedLinkByHash", poll, manifestHash, row.server_secret, position);
  }
  const sender =
    row.sender_name && row.sender_email ? { name: row.sender_name, email: row.sender_email } : undefined;
  const wording = LETTERS[occasion]({
    terms,
    progress: { ...progress, deadline: row.deadline ?? undefined },
    ballotsPerSeat,
    sender,
    timeZone: row.time_zone,
    explanation: row.explanation ?? undefined,
    seatName: role === "seat" ? terms.seats[position]?.name : undefined,
    link: `${site.address()}/poll/${poll}#${fragment}`,
    isMailedSeat,
  });
  return {
    ...wording,
    to: row.email,
    replyTo: sender?.email,
    isUnsolicited: row.email !== sender?.email,
    tag: isMailedSeat ? poll : undefined,
  };
}

async function report({ db, mailer }: Services, job: Job, delivery: Delivery): Promise<void> {
  const isFailure = delivery.status === "failed" || delivery.status === "retrying";
  const certainlyLost = isFailure ? !delivery.mayHaveArrived : delivery.status === "opted-out";
  await db.query(
    `UPDATE recipients SET delivery = $4, reason = $5, copies = copies - $6 WHERE ${THIS_RECIPIENT}`,
    [
      job.poll,
      job.role,
      job.position,
      delivery.status,
      isFailure ? delivery.reason : null,
      Number(certainlyLost && carriesSeatLink(job)),
    ],
  );
  if (!carriesSeatLink(job)) return;
  // The poll may have ended while this letter was being written to the outbox folder.
  const running = await db.query("SELECT 1 FROM polls WHERE id = $1 AND server_secret IS NOT NULL", [
    job.poll,
  ]);
  if (running.length === 0) await mailer.forget(job.poll);
}
