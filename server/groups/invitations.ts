import { listsPeople, mayRegister } from "../accounts/policy.ts";
import type { Group } from "../api/groups.ts";
import type { Letter } from "../email/mailer.ts";
import { Refused } from "../http/refusal.ts";
import { lookUpMembers } from "../invitations/members.ts";
import { nameAndAddress, oneLine, quoted } from "../invitations/text.ts";
import type { Services } from "../services.ts";

const BETWEEN_INVITATIONS = "1 hour";

interface Job {
  version: 1;
  owner: string;
  group: string;
  email: string;
}

type Invite = (owner: string, group: string) => Promise<{ invited: number; notAllowed: string[] }>;

/** Gives the function that asks a group's people to register, if they have not and the operator lets them. */
export function defineGroupInvitations(services: Services): Invite {
  const { db, mailer, settings } = services;
  const queue = mailer.define<Job>({ name: "group", compose: (job) => compose(services, job) });

  return (owner, group) =>
    db.transaction(async (sql) => {
      const [row] = await sql.query<{ people: Group["people"]; is_too_soon: boolean | null }>(
        "SELECT people, invited_at > now() - $3::interval AS is_too_soon FROM groups WHERE owner = $1 AND id = $2 FOR UPDATE",
        [owner, group, BETWEEN_INVITATIONS],
      );
      if (!row) throw new Refused(404, "unknown-group", "you have no such group");
      if (row.is_too_soon)
        throw new Refused(429, "too-soon", "a group can be invited to register once an hour");

      const unregistered = new Set(row.people.flatMap(({ email }) => email ?? []));
      for (const { email } of await lookUpMembers(sql, [...unregistered])) unregistered.delete(email);
      // A list of people is the operator's secret, so then everyone is counted and charged, and sifted later.
      const seemsAllowed = (email: string): boolean => listsPeople(settings) || mayRegister(settings, email);
      const invited = [...unregistered].filter(seemsAllowed);
      await mailer.spendAllowance(sql, owner, invited.length);
      await sql.query("UPDATE groups SET invited_at = now() WHERE owner = $1 AND id = $2", [owner, group]);
      await queue(
        sql,
        invited.map((email) => ({ version: 1, owner, group, email })),
      );
      return {
        invited: invited.length,
        notAllowed: [...unregistered].filter((email) => !seemsAllowed(email)),
      };
    });
}

async function compose({ db, settings, site }: Services, job: Job): Promise<Letter | undefined> {
  if (job.version !== 1) throw new Error("this version of Tacit does not know the job");
  const { owner, group, email } = job;
  if (!mayRegister(settings, email)) return undefined;
  const [row] = await db.query<{ group_name: string; name: string; email: string }>(
    "SELECT g.name AS group_name, a.name, a.email FROM groups g JOIN accounts a ON a.id = g.owner WHERE g.owner = $1 AND g.id = $2",
    [owner, group],
  );
  return (
    row && {
      to: email,
      replyTo: row.email,
      subject: `Join ${oneLine(row.group_name)} on Tacit`,
      paragraphs: [
        `${nameAndAddress(row)} will hold private polls for ${quoted(row.group_name)} on Tacit, and asks you to register.`,
        "With an account you hold your own keys, so nobody else can vote in your place. From then on, each poll reaches you as an email.",
      ],
      action: {
        label: "Register",
        url: `${site.address()}/account/register#${new URLSearchParams({ email })}`,
      },
      isUnsolicited: true,
    }
  );
}
