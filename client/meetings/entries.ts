// Sending the chair's entries. One stays valid whatever the server answers, so two for one position would fork the log.

import { meetingRoutes } from "../../server/api/meetings.ts";
import { TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { changeMemory, readMemory, type SignedEntry } from "./memory.ts";
import type { MeetingSession } from "./session.ts";

export const staleEntry = (): TacitError =>
  new TacitError("stale-entry", "the meeting has changed meanwhile; look again");

/** Succeeds only once the verified log has the entry. No other entry for its position ever leaves this device. */
export async function sendEntry(session: MeetingSession, { position, entry }: SignedEntry): Promise<void> {
  const { device, link } = session;
  let failure: unknown = new TacitError("bad-answer", "the server did not keep the change to the meeting");
  try {
    await changeMemory(device.store, link.charterHash, (memory) => {
      const { seen, signed } = memory;
      const isTaken = signed && signed.position >= position && signed.entry !== entry;
      if (isTaken || (seen?.entries ?? 0) > position) throw staleEntry();
      memory.signed = { position, entry };
    });
    await call(link, meetingRoutes.append, { position, entry });
  } catch (error) {
    failure = error;
  }
  if ((await session.sync()).log.entries[position] !== entry) throw failure;
  await changeMemory(device.store, link.charterHash, (memory) => {
    if (memory.signed?.entry === entry) memory.signed = undefined;
  });
}

/** Sends again the entry that has left this device, if its position is still free. */
export async function resendEntry(session: MeetingSession): Promise<void> {
  const { signed } = await readMemory(session.device.store, session.link.charterHash);
  if (signed?.position === session.snapshot().log.entries.length) await sendEntry(session, signed);
}
