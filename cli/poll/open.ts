import type { Command } from "commander";
import { currentMember, type Member } from "../../client/account/member.ts";
import { TacitError } from "../../client/errors.ts";
import { holdMemberSeat, placeOf } from "../../client/members/place.ts";
import { PollSession } from "../../client/polls/session.ts";
import { type HeldSeat, holdSeat } from "../../client/polls/vote.ts";
import { nameKey } from "../../client/roster/read.ts";
import { deviceOf } from "../io.ts";

export function open(command: Command, link: string): Promise<PollSession> {
  return PollSession.open(deviceOf(command), link);
}

/** A member who organises a poll may give any link to it, since their account keeps the organiser link. */
export async function openAsOrganiser(command: Command, link: string): Promise<PollSession> {
  const session = await open(command, link);
  if (session.link.access.kind === "organiser") return session;
  const member = await currentMember(session.device, session.link.server);
  const kept = member && (await placeOf(session, member)).organiserLink;
  if (!kept) throw new TacitError("wrong-link", "this takes the organiser link");
  return open(command, session.link.server + kept);
}

export async function requireMember({ device, link: { server } }: PollSession): Promise<Member> {
  const member = await currentMember(device, server);
  if (member) return member;
  throw new TacitError(
    "signed-out",
    `this takes an account; run: tacit account sign-in EMAIL --server ${server}`,
  );
}

/** Before a vote or a share, points out strangers who bear a name that the member knows. */
export async function memberTakingPart(session: PollSession): Promise<Member> {
  const member = await requireMember(session);
  for (const { name } of (await placeOf(session, member)).namesakes)
    console.error(`Note: the ${name} in this poll is not the ${name} you know. Compare safety numbers.`);
  return member;
}

export async function takeSeat(session: PollSession, name: string | undefined): Promise<HeldSeat> {
  const { seats } = session.description.terms;
  const seat =
    name === undefined ? session.ownSeat : seats.findIndex((each) => nameKey(each.name) === nameKey(name));
  if (seat === -1) throw new TacitError("unknown-seat", `nobody on the list is called “${name}”`);
  if (seat !== undefined) return holdSeat(session, seat);
  if (session.link.access.kind === "shared")
    throw new TacitError("wrong-link", "say who you are with --seat NAME");
  if (seats.some(({ kind }) => kind === "member"))
    return holdMemberSeat(session, await memberTakingPart(session));
  throw new TacitError("wrong-link", "this link has no seat of its own");
}
