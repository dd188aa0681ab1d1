// What members ask about each other and about their polls.

import type * as z from "zod/mini";
import type { invitationRoutes, ListedPoll } from "../api/invitations.ts";
import type { Sql } from "../db/db.ts";
import { loadPoll } from "../polls/storage.ts";
import type { Services } from "../services.ts";
import { IS_AWAITED } from "./mail.ts";

const MOST_LISTED = 500;

type Found = z.output<typeof invitationRoutes.lookUp.output>["members"];

export function lookUpMembers(sql: Sql, emails: string[]): Promise<Found> {
  return sql.query(
    "SELECT email, name, seat_credential AS seat, closer_credential AS closer FROM accounts WHERE email = ANY($1::text[])",
    [emails],
  );
}

/** Running polls first, then the newest. */
export async function listPolls(sql: Sql, account: string): Promise<ListedPoll[]> {
  const rows = await sql.query<{ listed: ListedPoll }>(
    `SELECT json_strip_nulls(json_build_object(
       'poll', p.id, 'fragment', m.observer_fragment, 'title', m.title, 'state', p.state,
       'isOwn', bool_or(r.role = 'organiser'),
       'waitsFor', CASE
         WHEN p.state = 'open' AND bool_or(r.role = 'seat' AND ${IS_AWAITED}) THEN 'vote'
         WHEN p.state = 'closing' AND bool_or(r.role = 'closer' AND ${IS_AWAITED}) THEN 'share' END)) AS listed
     FROM recipients r JOIN mailings m USING (poll_id) JOIN polls p ON p.id = r.poll_id
     WHERE r.account = $1 GROUP BY p.id, m.poll_id
     ORDER BY p.state NOT IN ('open', 'closing'), p.created_at DESC LIMIT $2`,
    [account, MOST_LISTED],
  );
  return rows.map(({ listed }) => listed);
}

/** A poll without a mailing names nobody's account here, so none of its closers counts as lost. */
export async function lostClosers({ db, core }: Services, poll: string): Promise<number[]> {
  const { verified } = await loadPoll(db, poll);
  if ((await db.query("SELECT 1 FROM mailings WHERE poll_id = $1", [poll])).length === 0) return [];
  const { closers } = (await core("overview", verified)).members;
  const current = await db.query<{ identity: string }>(
    "SELECT identity FROM accounts WHERE id = ANY($1::uuid[])",
    [closers.flatMap((member) => member?.account ?? [])],
  );
  const identities = new Set(current.map(({ identity }) => identity));
  return closers.flatMap((member, closer) => (member && !identities.has(member.identity) ? [closer] : []));
}
