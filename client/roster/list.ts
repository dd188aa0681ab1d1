import { DELIMITERS, splitCells } from "./cells.ts";
import { headingOf, isRemark, isTotalsRow } from "./headings.ts";
import { trim } from "./text.ts";
import type { Entry, Reading } from "./types.ts";
import { hasAddress, looksNumeric, splitContact } from "./values.ts";

type Line = { row: number; text: string; delimiter: string; cells: string[] };

const BULLET = /^(?:[•◦▪●·\uf0b7]|[-*+–—]\s|\(?\d{1,4}[.)](?=[\s\p{L}]))/u;
const LEAD_IN = /^(?:to|cc|bcc|names|members|voters|invitees|participants|attendees):(?=.)/i;
const NAME_SUFFIX = /^(?:Jr|Sr|II|III|PhD|Ph\.D|MD|Esq|Inc|Ltd|LLC)\.?(?: <|$)/;
// Fewer words than a veto column takes, since "Si" and "Ja" are also names.
const VETO_WORD = /^(?:yes|no|x|true|false|veto)$/i;
const MAX_TITLE_LINES = 4;

/** Reads text with no column headings, where a line is one person's details or several people. */
export function readList(text: string): Reading {
  const reading: Reading = { entries: [], skipped: [], problems: [] };
  const all = splitLines(text, reading);
  // Only "Name" or "Email" makes a title of what is above it: "Members" may just start a section.
  const headerAt = all.slice(0, MAX_TITLE_LINES + 1).findIndex((line) => /name$|mail/i.test(labelOf(line)));
  const hasTitle = headerAt > 0 && !all.slice(0, headerAt).some((line) => hasAddress(line.text));
  const oneNamePerLine = headerAt >= 0 && /name$/i.test(all[headerAt]?.text ?? "");
  const lines = all.filter((line, index) => {
    const skip = (hasTitle && index < headerAt) || isNobody(line);
    if (skip) reading.skipped.push({ row: line.row, text: line.text });
    return !skip;
  });

  // What two names on a line mean depends on the lines around it.
  const hasRecords = lines.some((line) => line.cells.length > 1 && asOnePerson(line));
  const hasLongLists = lines.some((line) => line.cells.length > 2);
  const isNumbered = lines.length > 1 && lines.every((line, index) => line.cells[0] === `${index + 1}`);

  for (const line of lines) {
    const { row, text: value, cells } = line;
    const onlyNames = !cells.some((cell) => hasAddress(cell) || looksNumeric(cell));
    const mayBeColumns = lines.length > 1 && (hasRecords || !hasLongLists || line.delimiter === "\t");
    const person = asOnePerson(line);
    if (isNumbered) reading.problems.push({ code: "unclear-row", row, value });
    else if (person) reading.entries.push(person);
    else if (onlyNames && oneNamePerLine && cells.length === 2) reading.entries.push(toEntry(row, value));
    else if (onlyNames && mayBeColumns) {
      reading.problems.push({ code: cells.length === 2 ? "one-or-two-people" : "unclear-row", row, value });
    } else {
      const people = asSeveralPeople(line);
      if (!people) reading.problems.push({ code: "unclear-row", row, value });
      for (const each of people ?? []) reading.entries.push(toEntry(row, each));
    }
  }
  return reading;
}

function splitLines(whole: string, { problems }: Reading): Line[] {
  const lines: Line[] = [];
  for (const [index, written] of whole.split("\n").entries()) {
    const text = trim(trim(written).replace(BULLET, "").replace(LEAD_IN, ""), /[\s,;]/);
    if (text === "") continue;
    const unquoted = text.replace(/"[^"]*"/g, "");
    const delimiter = DELIMITERS.find((each) => unquoted.includes(each)) ?? ",";
    const { rows, broken } = splitCells(text, delimiter);
    if (broken !== undefined) problems.push({ code: "bad-quotes", row: index + 1, value: text });
    const cells: string[] = [];
    for (const cell of rows[0] ?? []) {
      if (cells.length > 0 && NAME_SUFFIX.test(cell)) cells.push(`${cells.pop()}, ${cell}`);
      else if (isSpacedAddresses(cell)) for (const address of cell.split(/[ ,]+/)) cells.push(address);
      else if (cell !== "") cells.push(cell);
    }
    if (cells.length > 0) lines.push({ row: index + 1, text, delimiter, cells });
  }
  return lines;
}

function isSpacedAddresses(cell: string): boolean {
  return !cell.includes("<") && cell.split(/[ ,]+/).every(hasAddress);
}

function labelOf({ cells }: Line): string {
  return cells.every(headingOf) ? cells.join(" ") : "";
}

function isNobody(line: Line): boolean {
  const isTotal = isTotalsRow(line.cells) && /\d/.test(line.text);
  const isCaption = line.cells.length === 1 && line.text.endsWith(":") && !hasAddress(line.text);
  return labelOf(line) !== "" || isTotal || isCaption || isRemark(line.text) || /^"?sep="?$/i.test(line.text);
}

function toEntry(row: number, contact: string): Entry {
  return { row, ...splitContact(contact), weight: "", veto: "" };
}

/** A line with at most one each of name, address, weight and veto, in any order. */
function asOnePerson({ row, cells }: Line): Entry | undefined {
  const entry = toEntry(row, "");
  for (const [index, cell] of cells.entries()) {
    let given: Partial<Entry>;
    if (cells.length > 1 && looksNumeric(cell)) given = { weight: cell };
    else if (index > 0 && VETO_WORD.test(cell)) given = { veto: cell };
    else given = splitContact(cell);
    for (const field of ["name", "email", "weight", "veto"] as const) {
      if (given[field] && entry[field]) return undefined;
      entry[field] ||= given[field] ?? "";
    }
  }
  return entry.name || entry.email ? entry : undefined;
}

/** The people on a line, or nothing if it might as well be columns or "Last, First". */
function asSeveralPeople({ text, cells, delimiter }: Line): string[] | undefined {
  if (cells.some(looksNumeric)) return undefined;
  const names = cells.filter((cell) => !hasAddress(cell));
  if (names.length > 0 && names.length < cells.length) {
    const hasBareAddress = cells.some((cell) => hasAddress(cell) && !splitContact(cell).name);
    if (hasBareAddress || (delimiter === "," && !text.includes('"'))) return undefined;
  }
  const mixesSeparators =
    delimiter !== "," && !text.includes('"') && names.some((name) => name.includes(","));
  if (mixesSeparators && !names.every((name) => /^[^,]+,[^,\d]+$/.test(name))) return undefined;

  const last = cells.at(-1) ?? "";
  if (!hasAddress(last) && / (and|&) /.test(last) && !text.endsWith('"')) return undefined;
  return [...cells.slice(0, -1), last.replace(/^(and|&) /, "")];
}
