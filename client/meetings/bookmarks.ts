import { TacitError } from "../errors.ts";
import type { Store } from "../store.ts";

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

function listIn(stored: Bookmarks | undefined): MeetingBookmark[] {
  if (stored && stored.version !== 1) {
    throw new TacitError("unknown-version", "this browser's list of meetings was saved by a newer Tacit");
  }
  return stored?.newestFirst ?? [];
}

export async function readBookmarks(store: Store): Promise<MeetingBookmark[]> {
  return listIn(await store.get<Bookmarks>(KEY));
}

export function changeBookmarks(
  store: Store,
  edit: (bookmarks: MeetingBookmark[]) => MeetingBookmark[],
): Promise<void> {
  return store.update<Bookmarks>(KEY, (stored) => ({ version: 1, newestFirst: edit(listIn(stored)) }));
}
