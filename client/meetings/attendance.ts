// Attendance is a list with, for each seat, the seat that casts it: itself, another by proxy, or none.

import type { Holders, MeetingSeat, MeetingView } from "#wasm/poll.js";
import { TacitError } from "../errors.ts";

/** The attendance at a motion or, without one, that in force now. */
export function holdersAt({ attendances, motions }: MeetingView, motion?: number): Holders {
  return attendances.at(motion === undefined ? -1 : (motions[motion]?.attendance ?? -1)) ?? [];
}

export const everyonePresent = (seats: unknown[]): Holders => seats.map((_seat, index) => index);

/** The seats of a motion, in its order, by their places in the charter. */
export const seated = (holders: Holders): number[] =>
  holders.flatMap((holder, seat) => (holder === undefined ? [] : [seat]));

/** The seats that `holder` casts, their own first. */
export function heldBy(holders: Holders, holder: number): number[] {
  if (holders[holder] !== holder) return [];
  return [holder, ...holders.flatMap((each, seat) => (each === holder && seat !== holder ? [seat] : []))];
}

/** Marks one seat. Someone who is no longer present holds no proxies, so those seats become absent. */
export function withHolder(holders: Holders, seat: number, holder: number | undefined): Holders {
  if (holder !== undefined && holder !== seat && holders[holder] !== holder) {
    throw new TacitError("absent-holder", "a proxy must be held by someone who is present");
  }
  return holders.map((each, at) => {
    if (at === seat) return holder;
    return each === seat && holder !== seat ? undefined : each;
  });
}

export const sameAttendance = (one: Holders, other: Holders): boolean => String(one) === String(other);

export interface Roll {
  present: string[];
  proxies: { name: string; holder: string }[];
  absent: string[];
}

export function rollOf(seats: MeetingSeat[], holders: Holders): Roll {
  const roll: Roll = { present: [], proxies: [], absent: [] };
  for (const [seat, { name }] of seats.entries()) {
    const holder = holders[seat];
    if (holder === undefined) roll.absent.push(name);
    else if (holder === seat) roll.present.push(name);
    else roll.proxies.push({ name, holder: seats[holder]?.name ?? "" });
  }
  return roll;
}

export const rollInWords = ({ present, proxies, absent }: Roll): string =>
  `${present.length} present, ${proxies.length} by proxy, ${absent.length} absent`;
