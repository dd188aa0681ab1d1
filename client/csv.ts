import Papa from "papaparse";

// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK = "\ufeff";
// Papa's own pattern misses values that span lines.
const FORMULA_START = /^[=+\-@\t\r]/;

/** A file for a spreadsheet, in which no text can act as a formula. */
export function spreadsheetCsv(table: (string | number)[][]): string {
  // Quoting keeps a value whole where the spreadsheet also splits at semicolons.
  const quotes = (cell: unknown): boolean => typeof cell === "string";
  return `${BYTE_ORDER_MARK}${Papa.unparse(table, { escapeFormulae: FORMULA_START, quotes })}\r\n`;
}
