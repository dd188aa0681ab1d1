import { spreadsheetCsv } from "../csv.ts";

/** Everyone's personal link as CSV, for a mail merge. */
export function linksCsv(rows: { name: string; email?: string; link: string }[]): string {
  return spreadsheetCsv(
    rows.some((row) => row.email)
      ? [["Name", "Email", "Link"], ...rows.map(({ name, email = "", link }) => [name, email, link])]
      : [["Name", "Link"], ...rows.map(({ name, link }) => [name, link])],
  );
}
