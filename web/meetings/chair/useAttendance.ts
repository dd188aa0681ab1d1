import { useState } from "react";
import type { Holders } from "#wasm/poll.js";
import { holdersAt, sameAttendance } from "../../../client/meetings/attendance.ts";
import { markAttendance } from "../../../client/meetings/chair.ts";
import type { MeetingSession, MeetingSnapshot } from "../../../client/meetings/session.ts";

export interface AttendanceDraft {
  holders: Holders;
  isChanged: boolean;
  change(holders: Holders): void;
  undo(): void;
  save(): Promise<void>;
}

/** The attendance with the chair's unsaved marks. They give way to an attendance saved from another device. */
export function useAttendance(session: MeetingSession, snapshot: MeetingSnapshot): AttendanceDraft {
  const [marked, setMarked] = useState<{ holders: Holders; over: number }>();
  const over = snapshot.attendances.length;
  const saved = holdersAt(snapshot);
  const holders = marked?.over === over ? marked.holders : saved;
  return {
    holders,
    isChanged: !sameAttendance(holders, saved),
    change: (changed) => setMarked({ holders: changed, over }),
    undo: () => setMarked(undefined),
    save: () => markAttendance(session, holders),
  };
}
