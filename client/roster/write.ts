import Papa from "papaparse";
import type { Invitee } from "./types.ts";

/** A list for people to edit, which `readRoster` reads back as the same people. */
export function rosterText(people: Omit<Invitee, "row">[]): string {
  const columns = [
    { heading: "Name", cells: people.map(({ name }) => name) },
    { heading: "Email", cells: people.map(({ email = "" }) => email) },
    { heading: "Weight", cells: people.map(({ weight }) => (weight === 1 ? "" : String(weight))) },
    { heading: "Veto", cells: people.map(({ veto }) => (veto ? "yes" : "")) },
  ].filter(({ cells }) => cells.some(Boolean));
  const rows = people.map((_, row) => columns.map(({ cells }) => cells[row]));
  return Papa.unparse([columns.map(({ heading }) => heading), ...rows], {
    newline: "\n",
    quotes: (cell: string) => cell.includes(";"),
  });
}
