// Putting a motion to the meeting: publishing its poll, and then logging it.

import type { Draft, Holders, MeetingTerms } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import { nowInSeconds } from "../core.ts";
import { hasCode, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { changeHistory } from "../polls/history.ts";
import { deletePoll } from "../polls/organise.ts";
import { holdersAt } from "./attendance.ts";
import { sendEntry } from "./chair.ts";
import { chairSecret } from "./links.ts";
import { changeMemory, readMemory, type UnfinishedMotion } from "./memory.ts";
import { openPoll } from "./motions.ts";
import type { MeetingSession } from "./session.ts";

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

  const earlier = await unfinishedMotion(session);
  const isSame =
    earlier?.position === snapshot.log.entries.length &&
    JSON.stringify(earlier.draft) === JSON.stringify(draft);
  const drawn = isSame && (await isStillReserved(session, earlier)) ? earlier : await drawUp(session, draft);
  await sendEntry(session, drawn.position, drawn.entry).catch(async (error: unknown) => {
    if (hasCode(error, "motion-open")) await discardMotion(session);
    throw error;
  });
  await remember(session, undefined);
  return snapshot.motions.length;
}

/** A motion that was begun on this device and never reached the log. */
export async function unfinishedMotion(session: MeetingSession): Promise<UnfinishedMotion | undefined> {
  const { unfinished } = await readMemory(session.device.store, session.link.charterHash);
  return session.snapshot().motions.some(({ poll }) => poll === unfinished?.poll) ? undefined : unfinished;
}

/** Forgets the unfinished motion, and removes its poll from the server. */
export async function discardMotion(session: MeetingSession): Promise<void> {
  if (!(await unfinishedMotion(session))) return;
  // It may have reached the log, and only the answer been lost.
  await session.sync();
  const unfinished = await unfinishedMotion(session);
  const poll = unfinished && (await openPoll(session, unfinished));
  if (poll) await deletePoll(poll);
  await remember(session, undefined);
}

async function drawUp(session: MeetingSession, draft: Draft): Promise<UnfinishedMotion> {
  const { device, link } = session;
  const { core, store } = device;
  const { log } = session.snapshot();
  await discardMotion(session);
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
  const unfinished = { ...drawn, poll, draft, position: log.entries.length };
  await changeHistory(store, drawn.manifestHash, (history) => {
    history.createdHere = true;
  });
  await remember(session, unfinished);
  await publish(session, unfinished);
  return unfinished;
}

/** Publishes the poll again, which fails if that never happened and its reservation has run out. */
function isStillReserved(session: MeetingSession, motion: UnfinishedMotion): Promise<boolean> {
  return publish(session, motion).then(
    () => true,
    (error: unknown) => (hasCode(error, "unknown-poll") ? false : Promise.reject(error)),
  );
}

async function publish({ link }: MeetingSession, { poll, manifest }: UnfinishedMotion): Promise<void> {
  await call({ server: link.server, poll }, pollRoutes.publish, { manifest });
}

function remember({ device, link }: MeetingSession, unfinished: UnfinishedMotion | undefined): Promise<void> {
  return changeMemory(device.store, link.charterHash, (memory) => {
    memory.unfinished = unfinished;
  });
}
