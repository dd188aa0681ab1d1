import { DELIMITERS, splitCells } from "./cells.ts";
import { type Field, headingOf, isRemark, isTotalsRow } from "./headings.ts";
import type { Entry, Reading } from "./types.ts";
import { hasAddress, looksNumeric, parseVeto, splitContact } from "./values.ts";

type Header = { index: number; delimiter: string; cells: string[] };
type Columns = Partial<Record<Field, number>>;

const ROWS_SEARCHED_FOR_HEADER = 30;

/** The row of several cells that has the most known headings, above the first address. */
export function findHeader(text: string): Header | undefined {
  let best: Header | undefined;
  let bestScore = 0;
  for (const delimiter of DELIMITERS) {
    const { rows } = splitCells(text, delimiter, ROWS_SEARCHED_FOR_HEADER);
    for (const [index, cells] of rows.entries()) {
      const filled = cells.filter(Boolean);
      if (filled.length < 2) continue;
      if (filled.some(hasAddress)) break;
      const score = filled.filter(headingOf).length;
      if (score === 1 && !headsItsColumn(cells, rows.slice(index + 1))) continue;
      if (score > bestScore) [best, bestScore] = [{ index, delimiter, cells }, score];
    }
  }
  return best;
}

/** One known word is weak evidence: "Owner, 3", "Ana, veto" and "Ana, Member" are people. */
function headsItsColumn(cells: string[], below: string[][]): boolean {
  if (cells.some(looksNumeric)) return false;
  const column = cells.findIndex(headingOf);
  const values = below.map((row) => row[column] ?? "").filter(Boolean);
  if (values.some(headingOf)) return false;
  const isVeto = headingOf(cells[column] ?? "")?.field === "veto";
  return values.some((value) => !isVeto || parseVeto(value) !== undefined);
}

export function readTable(text: string, header: Header): Reading {
  const reading: Reading = { entries: [], skipped: [], problems: [] };
  const { rows, broken } = splitCells(text, header.delimiter);
  const { columns, repeated } = findColumns(header.cells, rows.slice(header.index + 1));
  if (repeated) reading.problems.push({ code: "repeated-column", row: header.index + 1, value: repeated });

  const headerText = header.cells.filter(Boolean).join(", ");
  for (const [index, cells] of rows.entries()) {
    const row = index + 1;
    const value = cells.filter(Boolean).join(", ");
    if (value === "") continue;
    if (index <= header.index || value === headerText || isTotalsRow(cells) || isRemark(value)) {
      reading.skipped.push({ row, text: value });
    } else if (cells.slice(header.cells.length).some(Boolean)) {
      reading.problems.push({ code: "too-many-cells", row, value });
    } else {
      const entry = toEntry(row, cells, columns);
      if (entry.name || entry.email) reading.entries.push(entry);
      else reading.problems.push({ code: "missing-name", row, value });
    }
  }
  if (broken !== undefined)
    reading.problems.push({ code: "bad-quotes", row: rows.length + 1, value: broken });
  return reading;
}

function findColumns(header: string[], body: string[][]): { columns: Columns; repeated?: string } {
  const columns: Columns = {};
  let repeated: string | undefined;
  const headings = header.map(headingOf);
  for (const [column, heading] of headings.entries()) {
    if (!heading) continue;
    const rivalRank = headings[columns[heading.field] ?? -1]?.rank ?? Number.POSITIVE_INFINITY;
    if (heading.rank < rivalRank) columns[heading.field] = column;
    else if (heading.rank === rivalRank) repeated = header[column];
  }

  // Under headings such as "Contact" or "Country", the values show what the column is.
  const findUnknown = (holds: (cell: string) => boolean) => {
    const test = (cell: string, column: number) => cell !== "" && !headings[column] && holds(cell);
    return body.find((cells) => cells.some(test))?.findIndex(test);
  };
  columns.email ??= findUnknown(hasAddress);
  if ((columns.name ?? columns.first ?? columns.last ?? columns.email) === undefined) {
    columns.name = findUnknown((cell) => !looksNumeric(cell));
  }
  return { columns, repeated };
}

function toEntry(row: number, cells: string[], columns: Columns): Entry {
  const cell = (field: Field) => cells[columns[field] ?? -1] ?? "";
  const fromName = splitContact(fullName(cell("first"), cell("name"), cell("last")));
  // A stray space in an address must not turn half of it into a name.
  const fromEmail = cell("email").includes("<")
    ? splitContact(cell("email"))
    : { name: "", email: cell("email") };
  return {
    row,
    name: fromName.name || fromEmail.name,
    email: fromEmail.email || fromName.email,
    weight: cell("weight"),
    veto: cell("veto"),
  };
}

/** Beside just one of the parts, "Name" is the other part, unless it visibly holds both. */
function fullName(first: string, name: string, last: string): string {
  const isWhole = (first && last) || name.startsWith(`${first} `) || name.endsWith(` ${last}`);
  return name && isWhole ? name : [first, name, last].filter(Boolean).join(" ");
}
