import type { Holders, MeetingTerms } from "#wasm/poll.js";
import { meetingRoutes } from "../../server/api/meetings.ts";
import type { Device } from "../device.ts";
import { call } from "../http.ts";
import { publicAddress } from "../polls/links.ts";
import { holdersAt, sameAttendance } from "./attendance.ts";
import { sendEntry } from "./entries.ts";
import { chairSecret, meetingPath } from "./links.ts";
import type { MeetingSession } from "./session.ts";
import { readyToSign } from "./unfinished.ts";

/** Creates a meeting and returns the chair's link, from which every other link can be made again. */
export async function createMeeting({ core }: Device, server: string, terms: MeetingTerms): Promise<string> {
  const { meeting, charter, chairFragment } = await core.drawUpMeeting(terms);
  await call({ server, meeting }, meetingRoutes.create, { charter });
  return new URL(meetingPath(meeting, chairFragment), server).href;
}

export interface MeetingLinks {
  chair: string;
  seats: { name: string; link: string }[];
  /** Neither holds a secret. */
  projector: string;
  minutes: string;
}

export async function meetingLinks({ device, link, snapshot }: MeetingSession): Promise<MeetingLinks> {
  const { log, terms, watcherFragment } = snapshot();
  const slips = await device.core.exportSlips(log, chairSecret(link));
  const address = await publicAddress(link.server);
  return {
    chair: address + link.path,
    seats: terms.seats.map(({ name }, seat) => ({
      name,
      link: address + meetingPath(link.meeting, slips[seat] ?? ""),
    })),
    projector: address + meetingPath(link.meeting, watcherFragment, "screen"),
    minutes: address + meetingPath(link.meeting, watcherFragment, "minutes"),
  };
}

/** Follows the log as the chair last saw it, so it never overwrites a change made on another device. */
export async function markAttendance(session: MeetingSession, holders: Holders): Promise<void> {
  const secret = chairSecret(session.link);
  if (sameAttendance(holders, holdersAt(session.snapshot()))) return;
  const snapshot = await readyToSign(session);
  if (sameAttendance(holders, holdersAt(snapshot))) return;
  const entry = await session.device.core.signAttendance(snapshot.log, secret, holders);
  await sendEntry(session, { position: snapshot.log.entries.length, entry });
}

/** Safe to repeat. */
export async function adjourn(session: MeetingSession): Promise<void> {
  const secret = chairSecret(session.link);
  if ((await session.sync()).isAdjourned) return;
  const { log, isAdjourned } = await readyToSign(session);
  if (isAdjourned) return;
  const entry = await session.device.core.signAdjournment(log, secret);
  await sendEntry(session, { position: log.entries.length, entry });
}
