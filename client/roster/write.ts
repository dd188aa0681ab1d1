import Papa from "papaparse";
import { readRoster } from "./read.ts";
import type { Invitee } from "./types.ts";

/** A list for people to edit, which `readRoster` reads back as the same people. */
export function rosterText(people: Omit<Invitee, "row">[]): string {
  const names = people.map(({ name }) => name);
  const isPlain = people.every(({ email, weight, veto }) => !email && weight === 1 && !veto);
  // In a plain list, a name such as "1. Dee" or "Lee, Ana" would be read as something else.
  const readBack = isPlain ? readRoster(names.join("\n")).invitees.map(({ name }) => name) : [];
  if (readBack.join("\n") === names.join("\n")) return names.join("\n");

  const columns = [
    { heading: "Name", cells: names },
    { heading: "Email", cells: people.map(({ email = "" }) => email) },
    {
      heading: "Weight",
      cells: people.map(({ weight }) => (weight === 1 && !isPlain ? "" : String(weight))),
    },
    { heading: "Veto", cells: people.map(({ veto }) => (veto ? "yes" : "")) },
  ].filter(({ cells }) => cells.some(Boolean));
  const rows = people.map((_, row) => columns.map(({ cells }) => cells[row]));
  return Papa.unparse([columns.map(({ heading }) => heading), ...rows], {
    newline: "\n",
    quotes: (cell: string) => cell.includes(";"),
  });
}
