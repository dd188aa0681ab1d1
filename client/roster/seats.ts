import { nameKey } from "./text.ts";
import type { Entry, Invitee, Roster, RosterProblem } from "./types.ts";
import { parseEmail, parseVeto, parseWeight } from "./values.ts";

export const MAX_NAME_LENGTH = 100;

/** Checked, but with no defaults yet, so that a blank never conflicts with a stated value. */
type Person = { row: number; name: string; email?: string; weight?: number; veto?: boolean };

/** Checks the entries and gives each person one seat, under a name that nobody else has. */
export function assignSeats(entries: Entry[]): Omit<Roster, "skipped"> {
  const problems: RosterProblem[] = [];
  const people = entries.flatMap((entry) => check(entry, problems) ?? []);
  const { distinct, merged } = mergeByEmail(people, problems);
  const invitees = withDefaults(distinct);

  const rowByName = new Map<string, number>();
  for (const { name, row } of invitees) {
    const key = nameKey(name);
    const otherRow = rowByName.get(key);
    if (isTooLong(name)) problems.push({ code: "name-too-long", row, value: name });
    else if (otherRow === undefined) rowByName.set(key, row);
    else problems.push({ code: "duplicate-name", row, value: name, otherRow });
  }
  return { invitees, merged, problems };
}

function isTooLong(name: string): boolean {
  return [...name].length > MAX_NAME_LENGTH;
}

function check(entry: Entry, problems: RosterProblem[]): Person | undefined {
  const { row, name } = entry;
  const email = entry.email ? parseEmail(entry.email) : undefined;
  const weight = entry.weight ? parseWeight(entry.weight) : undefined;
  const veto = entry.veto ? parseVeto(entry.veto) : undefined;

  const before = problems.length;
  if (isTooLong(name)) problems.push({ code: "name-too-long", row, value: name });
  else if (!entry.email && !nameKey(name)) problems.push({ code: "missing-name", row, value: name });
  if (entry.email && !email) problems.push({ code: "bad-email", row, value: entry.email });
  if (entry.veto && veto === undefined) problems.push({ code: "bad-veto", row, value: entry.veto });
  if (typeof weight === "string") problems.push({ code: weight, row, value: entry.weight });
  else if (problems.length === before) return { row, name, email, weight, veto };
  return undefined;
}

function mergeByEmail(people: Person[], problems: RosterProblem[]) {
  const distinct: Person[] = [];
  const merged: Roster["merged"] = [];
  const byEmail = new Map<string, Person>();
  for (const person of people) {
    const { row, email } = person;
    const first = email && byEmail.get(email);
    if (!first) {
      if (email) byEmail.set(email, person);
      distinct.push(person);
      continue;
    }
    first.name ||= person.name;
    first.weight ??= person.weight;
    first.veto ??= person.veto;
    const conflict = (["weight", "veto"] as const).find((key) => (person[key] ?? first[key]) !== first[key]);
    if (conflict) problems.push({ code: `conflicting-${conflict}`, row, value: email, otherRow: first.row });
    else merged.push({ row, intoRow: first.row, email });
  }
  return { distinct, merged };
}

function withDefaults(people: Person[]): Invitee[] {
  const shortName = ({ name, email = "" }: Person) => name || email.slice(0, email.indexOf("@"));
  const uses = new Map<string, number>();
  for (const key of people.map(shortName).map(nameKey)) uses.set(key, (uses.get(key) ?? 0) + 1);

  return people.map((person) => {
    const { row, email, weight = 1, veto = false } = person;
    const short = shortName(person);
    if (!email) return { name: short, weight, veto, row };
    const name = person.name || (uses.get(nameKey(short)) === 1 ? short : email);
    return { name, email, weight, veto, row };
  });
}
