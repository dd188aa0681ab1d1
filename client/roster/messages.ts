import { MAX_NAME_LENGTH } from "./seats.ts";
import type { RosterProblem } from "./types.ts";
import { MAX_WEIGHT } from "./values.ts";

const MAX_QUOTED_LENGTH = 60;

/** One sentence of plain text with the row, the value and the fix. */
export function describeProblem(problem: RosterProblem): string {
  const row = `Row ${problem.row}`;
  const value = quote(problem.value);
  switch (problem.code) {
    case "too-large":
      return `The list is over ${problem.value}; keep only the names, addresses, weights and vetoes.`;
    case "not-utf8":
      return `${row} has unreadable characters in ${value}; save the file as CSV UTF-8 and load it again.`;
    case "bad-quotes":
      return `${row} has a misplaced quotation mark in ${value}; remove it, or put the whole value in quotes.`;
    case "one-or-two-people":
      return `${row}, ${value}, could be one person or two; put each person on their own line, with quotes around any name that has a comma, or add a header row such as "Last name, First name".`;
    case "unclear-row":
      return `${row}, ${value}, can be read in several ways; put each person on their own line, with quotes around any name that has a comma, or add a header row that names the columns, such as "Name, Email, Weight".`;
    case "note-or-person":
      return `${row}, ${value}, stands apart like a title or a note; remove it, or move it next to the others if it is a person.`;
    case "repeated-column":
      return `${row} has two columns headed ${value}; rename or remove one of them.`;
    case "too-many-cells":
      return `${row}, ${value}, has more cells than the header; put quotes around any value that has a comma or semicolon, or add the missing heading.`;
    case "missing-name":
      return `${row}, ${value}, has no name or address; add one, or remove the row.`;
    case "name-too-long":
      return `${row} has the name ${value}, which is too long; shorten it to ${MAX_NAME_LENGTH} characters.`;
    case "bad-email":
      return `${row} has ${value}, which is not one email address; write it like ana@example.org.`;
    case "bad-weight":
      return `${row} has the weight ${value}; use a whole number from 1 to ${MAX_WEIGHT.toLocaleString("en")}.`;
    case "ambiguous-weight":
      return `${row} has the weight ${value}, which could be thousands or a decimal; write a whole number with no point or comma.`;
    case "bad-veto":
      return `${row} has ${value} as its veto; write yes or no, or leave it empty.`;
    case "duplicate-name":
      return `${row} repeats the name ${value} from row ${problem.otherRow}; tell the two apart, for example with an initial, or remove one.`;
    case "conflicting-weight":
      return `${row} gives ${value} a different weight than row ${problem.otherRow}; keep only the right one.`;
    case "conflicting-veto":
      return `${row} and row ${problem.otherRow} disagree on whether ${value} has a veto; keep only the right one.`;
  }
}

function quote(value: string): string {
  // Cut between code points, each of which takes at most two units.
  const shown = [...value.slice(0, 2 * MAX_QUOTED_LENGTH)].slice(0, MAX_QUOTED_LENGTH).join("");
  return `“${shown}${shown.length < value.length ? "…" : ""}”`;
}
