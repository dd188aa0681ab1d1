import type { Command } from "commander";
import { closeAsOrganiser, shareAsMember } from "../../client/members/place.ts";
import { closeWarning } from "../../client/polls/close.ts";
import type { PollSession } from "../../client/polls/session.ts";
import { confirm, type YesOption } from "../io.ts";
import { memberTakingPart, open, openAsOrganiser } from "./open.ts";
import { reportResult } from "./result.ts";

const NO_HISTORY =
  "This device has no history of the poll. If you have closed it before, a second opening could reveal a vote.";

export async function close(link: string, options: YesOption, command: Command): Promise<void> {
  await closeSession(await openAsOrganiser(command, link), options, command);
}

export async function closeSession(
  session: PollSession,
  { yes }: YesOption,
  command: Command,
): Promise<void> {
  const { state, voters } = session.snapshot().progress;
  const { minTurnout, closers } = session.description.terms;
  const warning = closeWarning(session);
  if (warning === "below-quorum") {
    await confirm(
      `Only ${voters.length} voted and the quorum is ${minTurnout}: closing ends the poll with no result.`,
      yes,
    );
  }
  // Whoever orders an open poll closed is saying that they have not closed it before.
  const willShare = closers.some(({ kind }) => kind === "organiser");
  if (warning === "no-history" && willShare && (state === "closing" || process.stdin.isTTY))
    await confirm(NO_HISTORY, yes);
  await closeAsOrganiser(session);
  reportResult(command, session);
}

export async function share(link: string, { yes }: YesOption, command: Command): Promise<void> {
  const session = await open(command, link);
  const member = await memberTakingPart(session);
  if (session.snapshot().progress.state === "closing" && closeWarning(session))
    await confirm(NO_HISTORY, yes);
  await shareAsMember(session, member);
  reportResult(command, session);
}
