import { useQuery } from "@tanstack/react-query";
import type { Member } from "../../../client/account/member.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { invitationRoutes, type Recipient } from "../../../server/api/invitations.ts";
import { useMember } from "../../account/useMember.ts";
import { useSnapshot } from "../useLivePoll.ts";

const WHILE_SENDING_MS = 2000;
const OTHERWISE_MS = 30_000;

/** A poll's emails, as its signed-in organiser sees them. */
export interface Mailing {
  member: Member;
  recipients: Recipient[];
  /** Each seat's address, if it has one. */
  emails: (string | undefined)[];
  refresh(): Promise<unknown>;
}

/** Gives nothing unless the member who created the poll is signed in here. */
export function useMailing(session: PollSession): Mailing | undefined {
  const { member } = useMember();
  const { state } = useSnapshot(session).progress;
  const { link, description } = session;
  const owner = member?.id === description.members?.organiser?.account ? member : undefined;
  const { data: recipients, refetch } = useQuery({
    queryKey: ["recipients", link.poll, state],
    enabled: owner !== undefined,
    queryFn: async () => (await owner?.call(invitationRoutes.recipients, {}, link.poll))?.recipients,
    placeholderData: (earlier) => earlier,
    refetchInterval: ({ state: { data } }) =>
      data?.some(({ delivery }) => delivery === "queued" || delivery === "retrying")
        ? WHILE_SENDING_MS
        : OTHERWISE_MS,
  });
  const { data: linkEmails } = useQuery({
    queryKey: ["link-emails", link.poll],
    enabled: owner !== undefined,
    queryFn: async () => (await owner?.readData())?.polls[link.manifestHash]?.linkEmails ?? {},
  });
  if (!owner || !recipients || !linkEmails) return undefined;

  const emails = description.terms.seats.map((_, seat): string | undefined => linkEmails[seat]);
  for (const { role, position, email } of recipients) if (role === "seat") emails[position] = email;
  return { member: owner, recipients, emails, refresh: refetch };
}
