// Putting a motion to the meeting: publishing its poll, and then logging it.

import type { Draft, Holders, MeetingTerms } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import { nowInSeconds } from "../core.ts";
import { TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { changeHistory } from "../polls/history.ts";
import { holdersAt, sameAttendance } from "./attendance.ts";
import { staleEntry } from "./entries.ts";
import { chairSecret } from "./links.ts";
import { readMemory, type UnfinishedMotion } from "./memory.ts";
import type { MeetingSession, MeetingSnapshot } from "./session.ts";
import { forgetMotion, publishAndLog, readyToSign, rememberMotion, resumeMotion } from "./unfinished.ts";

export type MotionDraft = Pick<Draft, "title" | "description" | "questions" | "counted" | "minTurnout">;

/** The poll that a motion comes to with this attendance. */
export function pollDraft({ chair, seats }: MeetingTerms, holders: Holders, motion: MotionDraft): Draft {
  const { title, description, questions, counted, minTurnout } = motion;
  return {
    ...{ title, description: description ?? "", questions, counted: counted ?? false, minTurnout },
    organiser: chair,
    seats: seats.flatMap((seat, at) =>
      holders[at] === undefined ? [] : [{ ...seat, kind: "link" as const }],
    ),
    closers: [{ kind: "organiser" }],
  };
}

export function requireTwoSeats(holders: Holders): void {
  if (holders.filter((holder) => holder !== undefined).length >= 2) return;
  throw new TacitError("few-present", "a motion needs at least two seats present or represented");
}

/** Opens a motion, and gives its index. After an interruption, the same motion carries on where it stopped. */
export async function putMotion(session: MeetingSession, motion: MotionDraft): Promise<number> {
  const snapshot = session.snapshot();
  chairSecret(session.link);
  if (snapshot.isAdjourned) throw new TacitError("adjourned", "the meeting is adjourned");
  requireTwoSeats(holdersAt(snapshot));
  const draft = pollDraft(snapshot.terms, holdersAt(snapshot), motion);
  await session.device.core.review(draft, nowInSeconds());

  const { unfinished } = await readMemory(session.device.store, session.link.charterHash);
  if (unfinished && JSON.stringify(unfinished.draft) === JSON.stringify(draft)) {
    await session.sync();
    await resumeMotion(session, unfinished);
    const index = session.snapshot().motions.findIndex(({ poll }) => poll === unfinished.poll);
    if (index >= 0) return forgetMotion(session, unfinished).then(() => index);
  }

  const ready = await readyToSign(session);
  if (!sameAttendance(holdersAt(ready), holdersAt(snapshot))) throw staleEntry();
  const drawn = await drawUp(session, ready, draft);
  await rememberMotion(session, drawn);
  await publishAndLog(session, drawn);
  await forgetMotion(session, drawn);
  return ready.motions.length;
}

async function drawUp(
  { device: { core, store }, link }: MeetingSession,
  { log }: MeetingSnapshot,
  draft: Draft,
): Promise<UnfinishedMotion> {
  const poll = await core.newPollId();
  const { serverCredential } = await call(link, pollRoutes.reserve, { poll });
  const drawn = await core.drawUpMotion(
    log,
    chairSecret(link),
    draft,
    poll,
    serverCredential,
    nowInSeconds(),
  );
  await changeHistory(store, drawn.manifestHash, (history) => {
    history.createdHere = true;
  });
  return { ...drawn, poll, draft, position: log.entries.length };
}
