import type { Draft } from "#wasm/poll.js";
import { invitationRoutes } from "../../server/api/invitations.ts";
import { accountBytes } from "../account/keys.ts";
import type { Member } from "../account/member.ts";
import { checkPollPins } from "../account/pins.ts";
import { createPoll } from "../polls/organise.ts";
import { type Directory, requireNoKeyChange } from "./directory.ts";

export interface Mailing {
  /** Where the draft's member seats and closers came from. */
  directory: Directory;
  /** Each seat's address, if it has one. */
  emails: (string | undefined)[];
  /** Set, even if empty, when this poll replaces a cancelled one. */
  explanation?: string;
}

/** Creates a poll that the server sends out by email, and keeps its organiser link with the account. */
export async function createMemberPoll(
  member: Member,
  draft: Draft,
  { directory, emails, explanation }: Mailing,
): Promise<string> {
  const people = [...directory.registered.values()];
  const closers = people
    .filter(({ credentials }) =>
      draft.closers.some((each) => each.kind === "member" && each.credential === credentials.closer),
    )
    .map(({ account }) => account);
  requireNoKeyChange(await checkPollPins(member, people, closers));
  return createPoll(member.device, member.server, draft, {
    organiser: { account: accountBytes(member.id), identitySecret: member.secrets.identity },

    async complete(poll) {
      const mailed = draft.seats.flatMap(({ kind }, seat) =>
        kind === "mailed" ? [{ seat, email: emails[seat] ?? "" }] : [],
      );
      const { timeZone } = new Intl.DateTimeFormat().resolvedOptions();
      const { credentials } = await member.call(
        invitationRoutes.prepare,
        { mailed, timeZone, explanation },
        poll,
      );
      const given = new Map(mailed.map(({ seat }, index) => [seat, credentials[index]]));
      return {
        ...draft,
        seats: draft.seats.map((each, seat) => ({ ...each, credential: given.get(seat) ?? each.credential })),
      };
    },

    // Before any invitation can leave, since the link cannot be made again.
    keep: ({ manifestHash, path }) =>
      member.changeData(({ polls }) => {
        const linkEmails = draft.seats.flatMap(({ kind }, seat) =>
          kind === "link" && emails[seat] ? [[seat, emails[seat]]] : [],
        );
        polls[manifestHash] = { organiserLink: path, linkEmails: Object.fromEntries(linkEmails) };
      }),
  });
}
