import { readList } from "./list.ts";
import { assignSeats } from "./seats.ts";
import { findHeader, readTable } from "./table.ts";
import { cleanText } from "./text.ts";
import type { Entry, Roster, RosterProblem } from "./types.ts";

export { nameKey } from "./text.ts";
export type { Invitee, Roster, RosterProblem } from "./types.ts";

export const MAX_ROSTER_BYTES = 5_000_000;

/** Reads invitees from typed or pasted text, or from the text of a CSV or TSV file. */
export function readRoster(text: string): Roster {
  const refusal = refuse(text);
  if (refusal) return { invitees: [], merged: [], skipped: [], problems: [refusal] };

  const clean = cleanText(text);
  const header = findHeader(clean);
  const reading = header ? readTable(clean, header) : readList(clean);
  const { invitees, merged, problems } = assignSeats(reading.entries);
  return {
    invitees,
    merged,
    skipped: reading.skipped,
    problems: [...reading.problems, ...findStrayNotes(reading.entries), ...problems].sort(
      (a, b) => a.row - b.row,
    ),
  };
}

/** Bare text set off from an unbroken block of fuller rows is likelier a title or a footnote than a name. */
function findStrayNotes(entries: Entry[]): RosterProblem[] {
  const full = entries.filter((entry) => entry.email || entry.weight || entry.veto);
  const top = full[0]?.row ?? 0;
  const bottom = top + full.length - 1;
  const isBlock = full.length > 1 && full.every((entry, index) => entry.row === top + index);
  if (!isBlock || entries.some(({ row }) => row === top - 1 || row === bottom + 1)) return [];
  return entries
    .filter(({ row }) => row < top || row > bottom)
    .map(({ row, name }) => ({ code: "note-or-person", row, value: name }));
}

function refuse(text: string): RosterProblem | undefined {
  if (text.length > MAX_ROSTER_BYTES || new TextEncoder().encode(text).length > MAX_ROSTER_BYTES) {
    return { code: "too-large", row: 1, value: `${MAX_ROSTER_BYTES / 1_000_000} MB` };
  }
  // These are what UTF-16, a legacy code page or a workbook leaves when decoded as UTF-8.
  const isGarbled = (part: string) => part.includes("\0") || part.includes("\ufffd");
  if (!isGarbled(text)) return undefined;
  const lines = text.split(/\r\n|[\r\n]/);
  const index = lines.findIndex(isGarbled);
  return { code: "not-utf8", row: index + 1, value: cleanText(lines[index] ?? "") };
}
