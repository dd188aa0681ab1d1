import type { Command } from "commander";
import { TacitError } from "../../client/errors.ts";
import {
  everyonePresent,
  holdersAt,
  type Roll,
  rollInWords,
  rollOf,
  withHolder,
} from "../../client/meetings/attendance.ts";
import { markAttendance } from "../../client/meetings/chair.ts";
import { report } from "../io.ts";
import { open, seatNamed } from "./open.ts";

interface Options {
  allPresent?: boolean;
  allAbsent?: boolean;
  present?: string[];
  absent?: string[];
  proxy?: string[];
}

export async function attendance(link: string, options: Options, command: Command): Promise<void> {
  const { allPresent, allAbsent, present = [], absent = [], proxy = [] } = options;
  if (allPresent && allAbsent) throw new TacitError("bad-input", "give either --all-present or --all-absent");
  const session = await open(command, link);
  const { seats } = session.snapshot().terms;
  const marks = [
    ...present.map((name) => ({ name, holder: name })),
    ...absent.map((name) => ({ name, holder: undefined })),
    ...proxy.map(readProxy),
  ].map(({ name, holder }) => ({
    seat: seatNamed(session, name),
    holder: holder === undefined ? undefined : seatNamed(session, holder),
  }));
  if (new Set(marks.map(({ seat }) => seat)).size < marks.length) {
    throw new TacitError("bad-input", "someone is marked twice");
  }

  let holders = allPresent ? everyonePresent(seats) : holdersAt(session.snapshot());
  if (allAbsent) holders = seats.map(() => undefined);
  for (const { seat, holder } of marks) holders = withHolder(holders, seat, holder);
  if (marks.some(({ seat, holder }) => holders[seat] !== holder)) {
    throw new TacitError("absent-holder", "a proxy must be held by someone who is present");
  }
  await markAttendance(session, holders);
  const roll = rollOf(seats, holders);
  report(command, roll, rollLines(roll));
}

function readProxy(text: string): { name: string; holder: string } {
  const [, name, holder] = text.match(/^([^=]+)=(.+)$/) ?? [];
  if (!name || !holder) throw new TacitError("bad-input", "--proxy takes NAME=HOLDER, such as Ana=Bo");
  return { name, holder };
}

export function rollLines(roll: Roll): string[] {
  const proxies = roll.proxies.map(({ name, holder }) => `${name} (held by ${holder})`);
  const lists = Object.entries({ Present: roll.present, "By proxy": proxies, Absent: roll.absent });
  return [
    `Attendance: ${rollInWords(roll)}`,
    ...lists.flatMap(([label, names]) => (names.length > 0 ? [`  ${label}: ${names.join("; ")}`] : [])),
  ];
}
