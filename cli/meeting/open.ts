import type { Command } from "commander";
import { TacitError } from "../../client/errors.ts";
import { followMotion } from "../../client/meetings/motions.ts";
import { MeetingSession } from "../../client/meetings/session.ts";
import type { PollSession } from "../../client/polls/session.ts";
import { nameKey } from "../../client/roster/read.ts";
import { deviceOf } from "../io.ts";

export const open = (command: Command, link: string): Promise<MeetingSession> =>
  MeetingSession.open(deviceOf(command), link);

/** The motion with this number, counting from 1, or else the latest. */
export async function motionOf(
  session: MeetingSession,
  number = session.snapshot().motions.length,
): Promise<{ motion: number; poll: PollSession }> {
  if (number === 0) throw new TacitError("unknown-motion", "no motion has been opened yet");
  const poll = await followMotion(session, number - 1);
  if (!poll)
    throw new TacitError("unknown-poll", `motion ${number} is in the log, but missing from the server`);
  return { motion: number - 1, poll };
}

export function seatNamed(session: MeetingSession, name: string): number {
  const seat = session.snapshot().terms.seats.findIndex((each) => nameKey(each.name) === nameKey(name));
  if (seat === -1) throw new TacitError("unknown-seat", `nobody on the list is called “${name}”`);
  return seat;
}
