import { meetingRoutes } from "../../server/api/meetings.ts";
import { call } from "../http.ts";
import { deletePoll } from "../polls/organise.ts";
import { chairSecret } from "./links.ts";
import { openOwnPoll } from "./motions.ts";
import type { MeetingSession } from "./session.ts";
import { unfinishedMotion } from "./unfinished.ts";

/**
 * Removes every motion and then the meeting, so that it can be repeated after an interruption. Each poll takes its
 * own signature: a log can name any poll, and naming one must not be a way to delete it.
 */
export async function deleteMeeting(session: MeetingSession): Promise<void> {
  const { device, link } = session;
  const request = await device.core.signMeetingDeletion(session.snapshot().log, chairSecret(link));
  const { motions } = await session.sync();
  const unfinished = await unfinishedMotion(session);
  for (const motion of unfinished ? [...motions, unfinished] : motions) {
    const poll = await openOwnPoll(session, motion);
    if (poll) await deletePoll(poll);
  }
  await call(link, meetingRoutes.delete, { request });
}
