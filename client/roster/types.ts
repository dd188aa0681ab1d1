export type Invitee = { name: string; email?: string; weight: number; veto: boolean; row: number };

export type RosterProblem = { row: number; value: string } & (
  | {
      code:
        | "too-large"
        | "not-utf8"
        | "bad-quotes"
        | "one-or-two-people"
        | "unclear-row"
        | "note-or-person"
        | "repeated-column"
        | "too-many-cells"
        | "missing-name"
        | "name-too-long"
        | "bad-email"
        | "bad-weight"
        | "ambiguous-weight"
        | "bad-veto";
    }
  | { code: "duplicate-name" | "conflicting-weight" | "conflicting-veto"; otherRow: number }
);

/** Rows count from 1 and include empty ones, as in an editor or a spreadsheet. */
export type Roster = {
  /** Incomplete, and good only for a preview, while there are problems. */
  invitees: Invitee[];
  merged: { row: number; intoRow: number; email: string }[];
  /** Titles, headers, totals and notes. */
  skipped: { row: number; text: string }[];
  problems: RosterProblem[];
};

/** One person as written, before any value is checked. A blank field was not given. */
export type Entry = { row: number; name: string; email: string; weight: string; veto: string };

/** What a list or a table was found to hold. */
export type Reading = Pick<Roster, "skipped" | "problems"> & { entries: Entry[] };
