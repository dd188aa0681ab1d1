import type { Access, State } from "#wasm/poll.js";
import type { PollSession } from "../../client/polls/session.ts";
import { outcomeInWords } from "../../client/rules/index.ts";
import { device } from "../device/index.ts";
import { isForMembers } from "./member/sections.tsx";

/** A link that was opened in this browser, with what it showed last. */
export interface Bookmark {
  /** It holds the link's secret. */
  path: string;
  kind: Access["kind"];
  title: string;
  seatName?: string;
  isAwaited: boolean;
  state: State;
  /** In words, if the poll has a single question. */
  outcome?: string;
  /** What earlier builds stored instead: `passed` or `failed` for each question. */
  outcomes?: string[];
  /** Set from creating a poll until the organiser says that they have saved its link. */
  isUnsaved?: boolean;
  /** Each seat's address from the organiser's list, for the mail merge. The server never sees them. */
  emails?: (string | undefined)[];
}

interface Bookmarks {
  version: 1;
  newestFirst: Bookmark[];
}

const KEY = "bookmarks";

export async function listBookmarks(): Promise<Bookmark[]> {
  return (await device.store.get<Bookmarks>(KEY))?.newestFirst ?? [];
}

function changeBookmarks(change: (bookmarks: Bookmark[]) => Bookmark[]): Promise<void> {
  return device.store.update<Bookmarks>(KEY, (stored) => ({
    version: 1,
    newestFirst: change(stored?.newestFirst ?? []),
  }));
}

export async function bookmark(
  session: PollSession,
  extra: Pick<Bookmark, "isUnsaved" | "emails"> = {},
): Promise<void> {
  const { link, ownSeat, description } = session;
  // The account lists these, and signing out must leave no organiser link in the browser's store.
  if (isForMembers(session)) return;
  const { state, outcomes, voters, aside } = session.snapshot().progress;
  const [only, ...others] = description.terms.questions;
  const outcome = others.length === 0 ? outcomes?.[0] : undefined;
  const latest: Bookmark = {
    path: link.path,
    kind: link.access.kind,
    title: description.terms.title,
    seatName: ownSeat === undefined ? undefined : description.terms.seats[ownSeat]?.name,
    isAwaited: state === "open" && ownSeat !== undefined && ![...voters, ...aside].includes(ownSeat),
    state,
    outcome: only && outcome !== undefined ? outcomeInWords(only.rule, outcome) : undefined,
    ...extra,
  };
  return changeBookmarks((all) =>
    all.some(({ path }) => path === link.path)
      ? all.map((each) => (each.path === link.path ? { ...each, ...latest } : each))
      : [latest, ...all],
  );
}

/** Forgets one link or, given a path without its fragment, all links to that poll. */
export function forget(pathStart: string): Promise<void> {
  return changeBookmarks((all) => all.filter(({ path }) => !path.startsWith(pathStart)));
}
