import Papa from "papaparse";
import { trim } from "./text.ts";

/** In order of precedence: a comma is the likeliest to be part of a value. */
export const DELIMITERS = ["\t", ";", ","];

const SPACE_BEFORE_QUOTE = /(^|[,;\t\n]) +(?="[^"])/g;
const QUOTED_MAILBOX = /(^|[,;\t\n])"((?:[^"\\\n]|\\.){0,300})" ?(<[^<>"\n]{1,300}>)/g;

/** Turns the quoting of typists and mail programs, as in `Ana, "Lee, Bo" <bo@…>`, into that of CSV. */
function withCsvQuotes(text: string): string {
  return text
    .replace(SPACE_BEFORE_QUOTE, "$1")
    .replace(
      QUOTED_MAILBOX,
      (_, before: string, name: string, address: string) =>
        `${before}"${name.replace(/\\(.)/g, "$1").replaceAll('"', '""')} ${address}"`,
    );
}

/** Splits into trimmed cells. Stops before a row with broken quotes, as nothing after it is reliable. */
export function splitCells(text: string, delimiter: string, maxRows = 0) {
  const { data, errors } = Papa.parse<string[]>(withCsvQuotes(text), {
    delimiter,
    newline: "\n",
    preview: maxRows,
  });
  const brokenAt = errors[0]?.row;
  const rows = data
    .slice(0, brokenAt)
    .map((cells) => cells.map((cell) => trim(cell).replace(/[\t\n]+/g, " ")));
  const broken = brokenAt === undefined ? undefined : data[brokenAt]?.join(delimiter).split("\n", 1)[0];
  return { rows, broken };
}
