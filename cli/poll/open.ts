import type { Command } from "commander";
import { currentMember, type Member } from "../../client/account/member.ts";
import { TacitError } from "../../client/errors.ts";
import { cautions, involvesAccounts } from "../../client/members/cautions.ts";
import { requireNoKeyChange } from "../../client/members/directory.ts";
import { asOrganiser, holdMemberSeat, placeOf } from "../../client/members/place.ts";
import { PollSession } from "../../client/polls/session.ts";
import { type HeldSeat, holdSeat } from "../../client/polls/vote.ts";
import { nameKey } from "../../client/roster/read.ts";
import { deviceOf } from "../io.ts";

export function open(command: Command, link: string, options?: { toVote: boolean }): Promise<PollSession> {
  return PollSession.open(deviceOf(command), link, undefined, options);
}

/** For stating a result, which in a counted poll rests on every ballot. */
export async function openChecked(command: Command, link: string): Promise<PollSession> {
  const session = await open(command, link);
  if (session.snapshot().progress.outcomes) await session.checkBallots();
  return session;
}

export async function openAsOrganiser(command: Command, link: string): Promise<PollSession> {
  return asOrganiser(await open(command, link));
}

export async function requireMember({ device, link: { server } }: PollSession): Promise<Member> {
  const member = await currentMember(device, server);
  if (member) return member;
  throw new TacitError(
    "signed-out",
    `this takes an account; run: tacit account sign-in EMAIL --server ${server}`,
  );
}

/** Before a vote or a share, points out what may be innocent but is also how a lying server would begin. */
export async function memberTakingPart(session: PollSession): Promise<Member> {
  const member = await requireMember(session);
  for (const caution of cautions(session, await placeOf(session, member))) console.error(`Note: ${caution}`);
  return member;
}

/** A link needs no account, but someone who has one must not be led round their pins by it. */
async function checkLinkAgainstPins(session: PollSession): Promise<void> {
  if (!involvesAccounts(session.description)) return;
  const member = await currentMember(session.device, session.link.server);
  const place = member && (await placeOf(session, member));
  requireNoKeyChange(place?.changed ?? []);
  for (const caution of cautions(session, place)) console.error(`Note: ${caution}`);
}

export async function takeSeat(session: PollSession, name: string | undefined): Promise<HeldSeat> {
  const { seats } = session.description.terms;
  const seat =
    name === undefined ? session.ownSeat : seats.findIndex((each) => nameKey(each.name) === nameKey(name));
  if (seat === -1) throw new TacitError("unknown-seat", `nobody on the list is called “${name}”`);
  if (seat !== undefined) {
    await checkLinkAgainstPins(session);
    return holdSeat(session, seat);
  }
  if (session.link.access.kind === "shared")
    throw new TacitError("wrong-link", "say who you are with --seat NAME");
  if (seats.some(({ kind }) => kind === "member"))
    return holdMemberSeat(session, await memberTakingPart(session));
  throw new TacitError("wrong-link", "this link has no seat of its own");
}
