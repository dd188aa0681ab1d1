import type { Description } from "#wasm/poll.js";
import type { Person } from "../account/pins.ts";
import type { PollSession } from "../polls/session.ts";
import { listOfNames, cautionWording as words } from "../polls/wording.ts";
import type { Place } from "./place.ts";

export function involvesAccounts({ terms, members }: Description): boolean {
  const named = members ? [members.organiser, ...members.seats, ...members.closers] : [];
  return named.some(Boolean) || terms.seats.some(({ kind }) => kind === "mailed");
}

/** What may be innocent in such a poll, but is also how a lying server would begin. `place` is that of whoever is signed in. */
export function cautions({ ownSeat, description }: PollSession, place: Place | undefined): string[] {
  const about = (people: Person[] | undefined, say: (names: string) => string): string[] =>
    people?.length ? [say(listOfNames(people.map(({ name }) => name)))] : [];
  const isMailed = ownSeat !== undefined && description.terms.seats[ownSeat]?.kind === "mailed";
  return [
    ...(description.members?.organiser ? [] : [words.unsignedOrganiser]),
    ...(place && isMailed ? [words.mailedToMember] : []),
    ...about(place?.namesakes, words.namesakes),
    ...about(place?.outdated, words.outdated),
  ];
}
