const yeses = (count: number): string => (count === 1 ? "1 yes vote" : `${count} yes votes`);

/** The editor of one question's rule. The templates and their settings are worded in `client/rules`. */
export const question = {
  kind: "Kind of decision",
  otherKinds: "Other kinds",
  kindsHint: "Or pick an option, find a time, rank, pledge…",
  groups: {
    hidden: ["Only the outcome", "Nothing else is opened, unless you choose to."],
    counted: ["Reveals totals", "Each vote stays secret, but everyone sees the totals."],
  },

  needsTwo: (label: string) => `${label}: give at least two.`,
  needsNumber: (label: string) => `${label}: type a whole number.`,
  repeated: (label: string, name: string) => `${label}: “${name}” is there twice.`,
  anyNumber: "No limit",

  slotsHelp: (zone: string) =>
    `Times are in your zone, ${zone}, and voters see them in theirs. Leave the time empty for a whole day.`,
  day: "Day",
  time: "Time (optional)",
  dayOf: (row: number) => `Day ${row}`,
  timeOf: (row: number) => `Time ${row} (optional)`,
  removeSlot: (row: number) => `Remove time ${row}`,
  addSlot: "Add a time",
  needsDay: (row: number) => `Pick a day for time ${row}, or remove it.`,

  tablePresets: {
    and: ["AND", "Everyone says yes"],
    or: ["OR", "Anyone says yes"],
    majority: ["Majority", "More than half of all seats"],
    parity: ["Parity", "An odd or even number"],
  },
  tableFollows: "The table has a row for each number of yes votes, and follows the seats until you edit it.",
  tableWaits: "The table appears here once there are two seats or more.",
  tableEdited: "You have edited the table. Pick one of the four above to start again.",
  yeses,
  needsOutcome: (count: number) => `Give an outcome for ${yeses(count)}.`,
  rows: (first: number, last: number, seats: number) => `${first} to ${last} of ${seats}`,
  fewer: "Fewer",
  more: "More",
  fill: "Fill many rows at once",
  fillFrom: "First row",
  fillTo: "Last row",
  fillWith: "Their outcome",
  fillRows: "Fill these rows",
};
