// What was begun on this device and interrupted, and settling it before the chair signs anything else.

import { pollRoutes } from "../../server/api/polls.ts";
import { hasCode, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { cancelPoll } from "../polls/organise.ts";
import { resendEntry, sendEntry, staleEntry } from "./entries.ts";
import { changeMemory, readMemory, type UnfinishedMotion } from "./memory.ts";
import { isMotionRunning, isRunning, openOwnPoll } from "./motions.ts";
import type { MeetingSession, MeetingSnapshot } from "./session.ts";

/** Gives the log on which to sign. Refuses here what the server would refuse, since a sent entry cannot be taken back. */
export async function readyToSign(session: MeetingSession): Promise<MeetingSnapshot> {
  const known = session.snapshot().log.entries.length;
  const { signed } = await readMemory(session.device.store, session.link.charterHash);
  const news = (await session.sync()).log.entries.slice(known);
  if (news.some((entry) => entry !== signed?.entry)) throw staleEntry();
  await discardMotion(session);
  await resendEntry(session);
  const snapshot = session.snapshot();
  if (await isMotionRunning(session)) {
    throw new TacitError("motion-open", "the last motion has not ended; close or cancel it first");
  }
  return snapshot;
}

/** A motion that was begun on this device and never reached the log. */
export async function unfinishedMotion(session: MeetingSession): Promise<UnfinishedMotion | undefined> {
  const { unfinished } = await readMemory(session.device.store, session.link.charterHash);
  return session.snapshot().motions.some(({ poll }) => poll === unfinished?.poll) ? undefined : unfinished;
}

/** Logs the unfinished motion, if its position is free, and cancels it. Its entry may be on its way, so its poll stays. */
export async function discardMotion(session: MeetingSession): Promise<void> {
  if (!(await unfinishedMotion(session))) return;
  // It may have reached the log, and only the answer been lost.
  await session.sync();
  const motion = await unfinishedMotion(session);
  if (!motion) return;
  await resendEntry(session);
  await resumeMotion(session, motion);
  const poll = await openOwnPoll(session, motion);
  if (poll && isRunning(poll)) await cancelPoll(poll);
  await forgetMotion(session, motion);
}

/** Does nothing if the position is taken, or the poll was never published and its reservation has run out. */
export async function resumeMotion(session: MeetingSession, motion: UnfinishedMotion): Promise<void> {
  if (motion.position !== session.snapshot().log.entries.length) return;
  await publishAndLog(session, motion).catch((error: unknown) => {
    if (!hasCode(error, "unknown-poll")) throw error;
  });
}

export async function publishAndLog(session: MeetingSession, motion: UnfinishedMotion): Promise<void> {
  const { poll, manifest } = motion;
  await call({ server: session.link.server, poll }, pollRoutes.publish, { manifest });
  await sendEntry(session, motion);
}

export function rememberMotion({ device, link }: MeetingSession, motion: UnfinishedMotion): Promise<void> {
  return changeMemory(device.store, link.charterHash, (memory) => {
    if (memory.unfinished && memory.unfinished.position >= motion.position) throw staleEntry();
    memory.unfinished = motion;
  });
}

export function forgetMotion({ device, link }: MeetingSession, { poll }: UnfinishedMotion): Promise<void> {
  return changeMemory(device.store, link.charterHash, (memory) => {
    if (memory.unfinished?.poll === poll) memory.unfinished = undefined;
  });
}
