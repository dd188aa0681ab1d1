import { expect, test } from "vitest";
import { readPollFile } from "./poll-file.ts";

const read = (rule: object) =>
  readPollFile({ title: "Which?", seats: ["Ana", "Bo", "Cy"], questions: [{ rule }] }).draft.questions[0]
    ?.rule;

test.each([
  [
    { kind: "approval", options: [" A ", "B", "C"] },
    { options: ["A", "B", "C"], atMost: 3, winners: 1 },
  ],
  [{ kind: "truth-table", outcomes: "parity" }, { outcomes: ["even", "odd", "even", "odd"] }],
  [{ kind: "truth-table", outcomes: "majority" }, { outcomes: ["failed", "failed", "passed", "passed"] }],
  [
    { kind: "lowest", to: 9 },
    { from: 0, to: 9, step: 1, unit: "" },
  ],
  [
    { kind: "find-time", slots: ["2030-07-03", "2030-07-03T01:00+02:00"] },
    { slots: ["2030-07-02T23:00Z", "2030-07-03"], minutes: 60 },
  ],
])("%j is completed", (given, completed) => {
  expect(read(given)).toEqual({ kind: given.kind, ...completed });
});

test.each([
  [{ kind: "lottery" }, "questions[0].rule.kind"],
  [{ kind: "pick-one" }, "questions[0].rule.options"],
  [{ kind: "pick-one", options: ["A", "B"], winners: 2 }, "winners"],
  [{ kind: "pledges", target: 1.5, most: 2 }, "questions[0].rule.target"],
  [{ kind: "find-time", slots: ["2030-07-02T18:00"] }, "a time with its zone"],
  [{ kind: "truth-table", outcomes: "xor" }, "one of: and, or, majority, parity"],
  [{ kind: "pick-one", options: ["Rome", "ROME"] }, "“ROME” is offered twice"],
  [{ kind: "ranking", options: ["Zoë", "Zoe\u0308"] }, "is offered twice"],
  [{ kind: "median", grades: ["Good", "Go\u200bod"] }, "is offered twice"],
  [{ kind: "score", options: ["A", "\u200b"] }, "an option is empty"],
])("%j is refused", (rule, message) => {
  expect(() => read(rule)).toThrow(message);
});
