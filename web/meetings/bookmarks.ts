import type { MeetingSession } from "../../client/meetings/session.ts";
import { device } from "../device/index.ts";

/** A chair's or a seat's link that was opened in this browser. */
export interface MeetingBookmark {
  /** It holds the link's secret. */
  path: string;
  title: string;
  seatName?: string;
  /** Set from creating a meeting until the chair says that they have saved its link. */
  isUnsaved?: boolean;
}

interface Bookmarks {
  version: 1;
  newestFirst: MeetingBookmark[];
}

const KEY = "meetings";

export async function listMeetings(): Promise<MeetingBookmark[]> {
  return (await device.store.get<Bookmarks>(KEY))?.newestFirst ?? [];
}

function change(edit: (bookmarks: MeetingBookmark[]) => MeetingBookmark[]): Promise<void> {
  return device.store.update<Bookmarks>(KEY, (stored) => ({
    version: 1,
    newestFirst: edit(stored?.newestFirst ?? []),
  }));
}

export function saveBookmark(latest: MeetingBookmark): Promise<void> {
  return change((all) => [
    { ...all.find(({ path }) => path === latest.path), ...latest },
    ...all.filter(({ path }) => path !== latest.path),
  ]);
}

export function bookmarkMeeting({ link, snapshot }: MeetingSession): Promise<void> {
  const { title, seats } = snapshot().terms;
  const seatName = link.access.kind === "seat" ? seats[link.access.seat]?.name : undefined;
  return saveBookmark({ path: link.path, title, seatName });
}

/** Forgets one link or, given a path without its fragment, all links to that meeting. */
export function forgetMeeting(pathStart: string): Promise<void> {
  return change((all) => all.filter(({ path }) => !path.startsWith(pathStart)));
}
