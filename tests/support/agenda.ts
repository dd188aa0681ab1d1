const options = ["Oslo", "Rome", "Lee, Ana"];
const SLOTS = ["2030-07-02", "2030-07-03T16:00Z"];

/** Every rule, with the choices of three seats, the outcome of those, and how an email begins to word it. */
export const AGENDA = [
  [{ kind: "motion", moreThan: "1/2" }, ["yes", "yes", "no"], "passed", "Passed"],
  [{ kind: "no-objection" }, ["agree", "object", "agree"], "failed", "Failed"],
  [{ kind: "pick-one", options }, ["rome", "Rome", "Oslo"], ["Rome"], "Rome wins"],
  [
    { kind: "find-time", slots: SLOTS },
    [SLOTS.join(), "2030-07-03T18:00+02:00", SLOTS.join()],
    [SLOTS[1]],
    "Suits everyone: ",
  ],
  [{ kind: "pledges", target: 30, most: 20, step: 10 }, ["20", "0", "10"], "reached", "Target reached"],
  [
    { kind: "lowest", from: 10, to: 30, step: 10, unit: "euros" },
    ["30", "20", "30"],
    20,
    "The lowest answer is 20 euros",
  ],
  [{ kind: "highest", to: 3 }, ["1", "2", "0"], 2, "The highest answer is 2"],
  [{ kind: "median", grades: ["Bad", "Fair", "Good"] }, ["Good", "Bad", "Fair"], "Fair", "Fair"],
  [{ kind: "yes-count" }, ["yes", "no", "yes"], 2, "2 said yes"],
  [{ kind: "truth-table", outcomes: "parity" }, ["yes", "no", "no"], "odd", "odd"],
  [
    { kind: "approval", options },
    ["Lee, Ana,Oslo", "none", "Oslo,Lee, Ana"],
    ["Oslo", "Lee, Ana"],
    "A tie between Oslo and Lee, Ana",
  ],
  [{ kind: "score", options }, ["Oslo=5,Rome=1", "0,3,1", "Rome=2"], ["Rome"], "Rome wins"],
  [{ kind: "sum", unit: "euros" }, ["52000", "0", "8000"], 60_000, "The sum is 60,000 euros"],
  [
    { kind: "ranking", options },
    ["Oslo>Rome", "Rome=Oslo>Lee, Ana", "Lee, Ana>Oslo>Rome"],
    ["Oslo"],
    "Oslo wins",
  ],
].map(([rule, choices, outcome, inEmail]) => ({
  rule: rule as { kind: string },
  choices: choices as string[],
  outcome,
  inEmail: inEmail as string,
}));

/** The first ten rules can also be hidden. */
export const HIDDEN_AGENDA = AGENDA.slice(0, 10);

export const questionsOf = (agenda: typeof AGENDA): object[] =>
  agenda.map(({ rule }) => ({ text: rule.kind, rule }));

export const choicesOf = (agenda: typeof AGENDA, seat: number): string[] =>
  agenda.map(({ choices }) => choices[seat] ?? "");
