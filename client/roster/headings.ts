import { hasAddress } from "./values.ts";

/** Best first: of "Member" and "Name", the second is likelier to hold the names. */
const SYNONYMS = {
  name: `fullname displayname name membername votername participantname contactname nom nombre naam nome
    names member members voter voters invitee invitees participant participants attendee attendees
    person people shareholder owner delegate mitglied teilnehmer`,
  first: "firstname givenname forename first vorname prenom voornaam",
  last: "lastname familyname surname last nachname nomdefamille apellido apellidos achternaam",
  email: "email emailaddress mail mailaddress emails emailaddresses emailadresse courriel correo",
  weight: `weight weights votingweight voteweight votingpower votes numberofvotes shares numberofshares
    share gewicht stimmgewicht stimmen poids voix peso votos`,
  veto: "veto hasveto canveto vetopower vetoright vetoes vetorecht",
};

export type Field = keyof typeof SYNONYMS;

const HEADINGS = new Map(
  Object.entries(SYNONYMS).flatMap(([field, words]) =>
    words.split(/\s+/).map((word, rank) => [word, { field: field as Field, rank }] as const),
  ),
);

/** The field that a cell is a heading for, whatever its case, accents, punctuation or bracketed remark. */
export function headingOf(cell: string): { field: Field; rank: number } | undefined {
  if (cell.length > 60 || hasAddress(cell)) return undefined;
  const [label = ""] = cell.toLowerCase().normalize("NFD").split(/[([]/);
  return HEADINGS.get(label.replace(/[^\p{L}\d]/gu, ""));
}

/** A comment line of an export, or the fence around a table copied from a chat. */
export function isRemark(text: string): boolean {
  return (text.startsWith("# ") && !hasAddress(text)) || text.startsWith("```");
}

export function isTotalsRow(cells: string[]): boolean {
  const label = cells.find((cell) => cell !== "") ?? "";
  return /^((grand |sub-?)?totals?|sum|summe|gesamt)(:| \(|:? \d|$)/i.test(label) && !cells.some(hasAddress);
}
