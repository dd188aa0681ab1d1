// A meeting's motions as polls: following one, and holding seats in it.

import type { LoggedMotion } from "#wasm/poll.js";
import { hasCode, TacitError } from "../errors.ts";
import type { History } from "../polls/history.ts";
import { pollPath } from "../polls/links.ts";
import { badRecord, PollSession } from "../polls/session.ts";
import type { HeldSeat } from "../polls/vote.ts";
import { heldBy, holdersAt, seated } from "./attendance.ts";
import type { MeetingSession } from "./session.ts";

/** A motion's poll, as its organiser for the chair and as an observer for anyone else. None if it was deleted. */
export async function openPoll(
  { device, link: { access, server } }: MeetingSession,
  { poll, manifestHash }: Pick<LoggedMotion, "poll" | "manifestHash">,
): Promise<PollSession | undefined> {
  const chair = access.kind === "chair" ? access.secret : undefined;
  const fragment = await device.core.exportMotionLink(poll, manifestHash, chair);
  return PollSession.open(device, server + pollPath(poll, fragment)).catch((error: unknown) => {
    if (!hasCode(error, "unknown-poll")) throw error;
    return undefined;
  });
}

/** So that a motion which is known to have ended is not verified again before each of the chair's entries. */
const latestFollowed = new WeakMap<MeetingSession, PollSession>();

/** `openPoll` for the motion at this index, checked against the charter and the attendance. */
export async function followMotion(
  session: MeetingSession,
  motion: number,
): Promise<PollSession | undefined> {
  const { log, motions } = session.snapshot();
  const logged = motions[motion];
  if (!logged) throw new TacitError("unknown-motion", "the meeting has no such motion");
  const poll = await openPoll(session, logged);
  if (poll) await session.device.core.checkMotion(log, poll.snapshot().verified).catch(badRecord);
  if (poll && motion === motions.length - 1) latestFollowed.set(session, poll);
  return poll;
}

export const isRunning = (poll: PollSession): boolean =>
  ["open", "closing"].includes(poll.snapshot().progress.state);

export async function isMotionRunning(session: MeetingSession): Promise<boolean> {
  const { motions } = session.snapshot();
  const [last, followed] = [motions.at(-1), latestFollowed.get(session)];
  if (!last || (followed?.link.poll === last.poll && !isRunning(followed))) return false;
  const poll = await openOwnPoll(session, last);
  return poll !== undefined && isRunning(poll);
}

/** As `openPoll`, but a poll that has taken the id of a deleted motion counts as none. */
export function openOwnPoll(...motion: Parameters<typeof openPoll>): Promise<PollSession | undefined> {
  return openPoll(...motion).catch((error: unknown) => {
    if (!hasCode(error, "other-manifest")) throw error;
    return undefined;
  });
}

/** Of the seats still to vote on one page, the one whose vote is worth preparing. The core holds one at a time. */
export function seatToPrepare(left: { seat: number }[], { seats }: History): number | undefined {
  return left.some(({ seat }) => seats[seat]?.pending) ? undefined : left[0]?.seat;
}

export interface SeatInMotion {
  name: string;
  isProxy: boolean;
  /** Its index in the poll, which leaves out the absent. */
  seat: number;
  hold: () => Promise<HeldSeat>;
}

/** The seats that this link casts in a motion: none, or its own and then its proxies. */
export function seatsToCast(session: MeetingSession, motion: number, poll: PollSession): SeatInMotion[] {
  const { access } = session.link;
  if (access.kind !== "seat") return [];
  const [{ core }, slip] = [session.device, access.secret];
  const holders = holdersAt(session.snapshot(), motion);
  const inPoll = seated(holders);
  return heldBy(holders, access.seat).map((inCharter) => {
    const seat = inPoll.indexOf(inCharter);
    async function hold(): Promise<HeldSeat> {
      const secret = await core.exportMotionSecret(slip, poll.link.poll, inCharter);
      await core.exportSeatSecret(poll.snapshot().verified, { kind: "seat", secret }, seat);
      return { session: poll, seat, secret };
    }
    const name = poll.description.terms.seats[seat]?.name ?? "";
    return { name, isProxy: inCharter !== access.seat, seat, hold };
  });
}
