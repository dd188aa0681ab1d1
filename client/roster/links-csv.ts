import Papa from "papaparse";

// Without it, Excel reads UTF-8 as the local code page.
const BYTE_ORDER_MARK = "\ufeff";
// Papa's own pattern misses values that span lines.
const FORMULA_START = /^[=+\-@\t\r]/;

/** Everyone's personal link as CSV, for a mail merge. */
export function linksCsv(rows: { name: string; email?: string; link: string }[]): string {
  const table = rows.some((row) => row.email)
    ? [["Name", "Email", "Link"], ...rows.map(({ name, email = "", link }) => [name, email, link])]
    : [["Name", "Link"], ...rows.map(({ name, link }) => [name, link])];
  // Quoting keeps a value whole where the spreadsheet also splits at semicolons.
  const csv = Papa.unparse(table, { escapeFormulae: FORMULA_START, quotes: true });
  return `${BYTE_ORDER_MARK}${csv}\r\n`;
}
