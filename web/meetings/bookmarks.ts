import { changeBookmarks, type MeetingBookmark, readBookmarks } from "../../client/meetings/bookmarks.ts";
import type { MeetingSession } from "../../client/meetings/session.ts";
import { device } from "../device/index.ts";

export const listMeetings = (): Promise<MeetingBookmark[]> => readBookmarks(device.store);

export function saveBookmark(latest: MeetingBookmark): Promise<void> {
  return changeBookmarks(device.store, (all) => [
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
  return changeBookmarks(device.store, (all) => all.filter(({ path }) => !path.startsWith(pathStart)));
}
