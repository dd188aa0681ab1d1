import type { MeetingLog, MeetingView } from "#wasm/poll.js";
import { meetingRoutes } from "../../server/api/meetings.ts";
import type { Device } from "../device.ts";
import { hasCode, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { badRecord } from "../polls/session.ts";
import { type MeetingLink, readMeetingLink } from "./links.ts";
import { changeMemory, readMemory } from "./memory.ts";

/** A meeting as this device has verified it. Never changed in place. */
export interface MeetingSnapshot extends MeetingView {
  log: MeetingLog;
}

/** One link's view of one meeting. Nothing that the server sends is used before the core has verified it. */
export class MeetingSession {
  #snapshot: MeetingSnapshot;
  #listeners = new Set<() => void>();
  #lastSync: Promise<unknown> = Promise.resolve();

  private constructor(
    readonly device: Device,
    readonly link: MeetingLink,
    snapshot: MeetingSnapshot,
  ) {
    this.#snapshot = snapshot;
  }

  /** Downloads and verifies the charter and the log. It changes nothing on the server. */
  static async open(device: Device, linkText: string): Promise<MeetingSession> {
    const link = await readMeetingLink(device.core, linkText);
    const snapshot = await fetchLog(device, link);
    if (link.access.kind === "seat" && link.access.seat >= snapshot.terms.seats.length) {
      throw new TacitError("unknown-seat", "this meeting has no such seat");
    }
    return new MeetingSession(device, link, snapshot);
  }

  snapshot = (): MeetingSnapshot => this.#snapshot;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Verifies whatever the server had when this was called. */
  sync(): Promise<MeetingSnapshot> {
    const result = this.#lastSync.then(async () => {
      this.#snapshot = await fetchLog(this.device, this.link, this.#snapshot);
      for (const listener of this.#listeners) listener();
      return this.#snapshot;
    });
    this.#lastSync = result.catch(() => {});
    return result;
  }
}

async function fetchLog(
  { core, store }: Device,
  link: MeetingLink,
  known?: MeetingSnapshot,
): Promise<MeetingSnapshot> {
  // Read before the fetch: what another window sees later may rightly be missing from the answer.
  const { seen } = await readMemory(store, link.charterHash);
  // The last known entry is fetched again, which shows a log that shrank or changed without growing.
  const kept = known?.log.entries.slice(0, -1) ?? [];
  const answer = await call(link, meetingRoutes.log, known ? { from: kept.length } : {});
  const log = { charter: known?.log.charter ?? answer.charter ?? "", entries: [...kept, ...answer.entries] };
  const snapshot =
    known && JSON.stringify(log.entries) === JSON.stringify(known.log.entries)
      ? known
      : { ...(await core.openMeeting(log, link.charterHash).catch(badLog)), log };

  const { heads } = snapshot;
  if ((seen && heads[seen.entries] !== seen.head) || known?.heads.some((head, at) => head !== heads[at])) {
    throw new TacitError("fork", "the meeting's log is not the one that the server showed before");
  }
  const now = { entries: log.entries.length, head: heads.at(-1) ?? "" };
  if (now.entries > (seen?.entries ?? 0)) {
    await changeMemory(store, link.charterHash, (memory) => {
      if (now.entries > (memory.seen?.entries ?? 0)) memory.seen = now;
    });
  }
  return snapshot;
}

function badLog(error: unknown): never {
  if (hasCode(error, "other-charter", "fork")) throw error;
  return badRecord(error);
}
