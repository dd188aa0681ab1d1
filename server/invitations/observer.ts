import type { Change, Overview } from "#wasm/poll.js";
import type { Sql } from "../db/db.ts";
import { Refused } from "../http/refusal.ts";
import type { PollObserver } from "../polls/services.ts";
import type { Services } from "../services.ts";
import { type Addressee, IS_AWAITED, type SendLetters } from "./mail.ts";

const DAY_MS = 86_400_000;
const REMINDER_WITHOUT_DEADLINE_MS = 3 * DAY_MS;
const ORGANISER_SHARE_MS = 60_000;

/** Sends the emails that a poll's life calls for, each stored with the change that causes it. */
export function mailingObserver({ mailer }: Services, send: SendLetters): PollObserver {
  return {
    async published(sql, poll, overview) {
      const [mailing] = await sql.query<{ owner: string | null }>(
        "UPDATE mailings SET title = $2, observer_fragment = $3 WHERE poll_id = $1 RETURNING owner",
        [poll, overview.terms.title, overview.observerFragment],
      );
      if (!mailing) return;
      if (!mailing.owner || overview.members.organiser?.account !== mailing.owner) {
        throw new Refused(
          403,
          "not-owner",
          "the manifest is not signed by the account that sends its emails",
        );
      }
      await requireMailedSeatsMatch(sql, poll, overview);
      await addMembers(sql, poll, overview);
      const everyone = await sql.query("SELECT DISTINCT email FROM recipients WHERE poll_id = $1", [poll]);
      await mailer.spendAllowance(sql, mailing.owner, everyone.length);
      const seats = await markQueued(sql, poll, "role = 'seat'");
      await send(sql, poll, "invitation", seats);
      await send(sql, poll, "reminder", seats, reminderTime(overview.terms.deadline));
    },

    async changed(sql, poll, { parts, progress }: Change, cause) {
      await sql.query(
        `UPDATE recipients SET has_acted = true WHERE poll_id = $1 AND NOT has_acted
           AND (role = 'seat' AND position = ANY($2::integer[]) OR role = 'closer' AND position = ANY($3::integer[]))`,
        [poll, [...progress.voters, ...progress.aside], progress.shares],
      );
      if (progress.state === "open") return;
      if (progress.state === "closing") {
        if (parts.freeze) await askClosers(sql, send, poll, cause === "close");
        return;
      }
      // One letter to each address, and always one to the organiser's row, which also clears the outbox.
      const everyone = await sql.query<Addressee>(
        `SELECT DISTINCT ON (email) role, position, round FROM recipients WHERE poll_id = $1
         ORDER BY email, role <> 'organiser', role <> 'seat'`,
        [poll],
      );
      await send(sql, poll, "ending", everyone);
    },

    async voted(sql, poll, seat) {
      await sql.query(
        "UPDATE recipients SET has_acted = true WHERE poll_id = $1 AND role = 'seat' AND position = $2",
        [poll, seat],
      );
    },

    erased: (poll) => mailer.forget(poll),
  };
}

async function askClosers(sql: Sql, send: SendLetters, poll: string, isByOrganiser: boolean): Promise<void> {
  const members = await markQueued(sql, poll, "role = 'closer' AND identity IS NOT NULL");
  await send(sql, poll, "closing", members);
  // Where the organiser link is a closer, its share follows its request, so it is asked only if that fails.
  const organiser = await markQueued(sql, poll, "role = 'closer' AND identity IS NULL");
  const notBefore = isByOrganiser ? new Date(Date.now() + ORGANISER_SHARE_MS) : undefined;
  await send(sql, poll, "closing", organiser, notBefore);
}

/** Marks and returns those who are awaited and meet `condition`, which is SQL of our own, never input. */
export function markQueued(sql: Sql, poll: string, condition: string): Promise<Addressee[]> {
  return sql.query<Addressee>(
    `UPDATE recipients r SET delivery = 'queued', reason = NULL WHERE poll_id = $1 AND ${IS_AWAITED} AND ${condition}
     RETURNING role, position, round`,
    [poll],
  );
}

/** A day before the deadline, or halfway there if that is later. */
function reminderTime(deadline: number | undefined): Date {
  const now = Date.now();
  if (deadline === undefined) return new Date(now + REMINDER_WITHOUT_DEADLINE_MS);
  return new Date(Math.max(deadline * 1000 - DAY_MS, (now + deadline * 1000) / 2));
}

async function requireMailedSeatsMatch(sql: Sql, poll: string, { terms }: Overview): Promise<void> {
  const rows = await sql.query<{ position: number }>(
    "SELECT position FROM recipients WHERE poll_id = $1 ORDER BY position",
    [poll],
  );
  const mailed = terms.seats.flatMap(({ kind }, seat) => (kind === "mailed" ? [seat] : []));
  if (String(rows.map(({ position }) => position)) !== String(mailed)) {
    throw new Refused(400, "bad-request", "the mailed seats are not those that addresses were given for");
  }
}

async function addMembers(sql: Sql, poll: string, { members }: Overview): Promise<void> {
  // What the organiser link does, it does with a key of the poll's, which outlives those of the account.
  const organiser = { ...members.organiser, by_link: true };
  const named = [
    { role: "organiser", position: 0, ...organiser },
    ...members.seats.flatMap((member, position) => (member ? [{ role: "seat", position, ...member }] : [])),
    ...members.closers.map((member, position) => ({ role: "closer", position, ...(member ?? organiser) })),
  ];
  const added = await sql.query(
    `INSERT INTO recipients (poll_id, role, position, account, identity, email)
     SELECT $1, n.role, n.position, a.id, CASE WHEN n.by_link IS NULL THEN a.identity END, a.email
     FROM json_to_recordset($2::text::json)
       AS n (role text, position integer, account uuid, identity text, by_link boolean)
     JOIN accounts a ON a.id = n.account AND a.identity = n.identity RETURNING 1`,
    [poll, JSON.stringify(named)],
  );
  if (added.length !== named.length) {
    throw new Refused(
      409,
      "key-changed",
      "a member's keys have just changed, or their account is gone; try again",
    );
  }
}
