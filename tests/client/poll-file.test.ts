import { expect, test } from "vitest";
import { nowInSeconds } from "../../client/core.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { BUDGET, core, MAJORITY, numberedSeats } from "../support/polls.ts";

const review = async (changes: object) =>
  core.review(readPollFile({ ...BUDGET, ...changes }).draft, nowInSeconds());
const motion = (rule: object) => ({ questions: [{ rule: { kind: "motion", ...rule } }] });

test("with no setting touched, the organiser closes and most seats must vote", async () => {
  expect((await review({})).terms).toMatchObject({
    closers: [{ kind: "organiser" }],
    threshold: 1,
    minTurnout: 3,
    closesEarly: true,
  });
});

test("weights, vetoes, percentages and a deadline in any zone are read as written", async () => {
  const { terms } = await review({
    seats: [" Ana ", { name: "Bo", veto: true }, { name: "Cy", weight: 2 }],
    deadline: "2999-07-03T04:00:00+12:00",
    ...motion({ atLeast: "60%", of: "seats", abstain: true }),
  });
  expect(terms).toMatchObject({
    seats: [
      { name: "Ana", weight: 1, veto: false },
      { name: "Bo", weight: 1, veto: true },
      { name: "Cy", weight: 2, veto: false },
    ],
    deadline: Date.UTC(2999, 6, 2, 16) / 1000,
    questions: [
      { rule: { comparison: "atLeast", numerator: 60, denominator: 100, of: "seats", abstain: true } },
    ],
  });
});

test.each([
  "2999-07-02 18:00:00+02",
  "2999-07-02T18:00:00.000+0200",
  "2999-07-02 12:30 -03:30",
  "2999-07-02T16:00Z",
])("%s is read as four o'clock UTC", (deadline) => {
  expect(readPollFile({ ...BUDGET, deadline }).draft.deadline).toBe(Date.UTC(2999, 6, 2, 16) / 1000);
});

test.each<[string, object, RegExp]>([
  ["no title", { title: undefined }, /poll file, title: /],
  ["a blank title", { title: " " }, /title is empty/],
  ["a misspelt key", { qourum: 3 }, /"qourum"/],
  ["no seats", { seats: undefined }, /"seats" in the poll file or as a roster/],
  ["one seat", { seats: ["Ana"] }, /from 2 to 1000 seats/],
  ["a number for a name", { seats: ["Ana", 7] }, /seats\[1\]/],
  ["a blank name", { seats: ["Ana", ""] }, /seat 2: /],
  ["a name that looks blank", { seats: ["Ana", "\u200b"] }, /seat 2: .*empty/],
  ["a control character", { seats: ["Ana", "B\u001bo"] }, /seat 2: .*control character/],
  ["a name twice in another case", { seats: ["Ana", "ANA"] }, /“ANA” is on the list twice/],
  ["a name twice in another composition", { seats: ["Ra\u00fal", "Rau\u0301l"] }, /on the list twice/],
  ["half a vote", { seats: ["Ana", { name: "Bo", weight: 1.5 }] }, /seats\[1\]\.weight/],
  ["no weight", { seats: ["Ana", { name: "Bo", weight: 0 }] }, /seat 2: a weight/],
  ["no questions", { questions: [] }, /from 1 to 50 questions/],
  ["unnamed questions", { questions: [MAJORITY, MAJORITY] }, /question 1: /],
  ["an unknown rule", { questions: [{ rule: { kind: "lottery" } }] }, /questions\[0\]\.rule\.kind: .*motion/],
  ["no threshold", motion({}), /exactly one of "moreThan" and "atLeast"/],
  ["two thresholds", motion({ moreThan: "1/2", atLeast: "2/3" }), /exactly one of/],
  ["a threshold in words", motion({ atLeast: "half" }), /atLeast: must be a fraction such as/],
  ["a threshold as a number", motion({ atLeast: 0.5 }), /atLeast: must be a fraction such as/],
  ["a threshold out of reach", motion({ moreThan: "1/1" }), /question 1: the fraction/],
  ["a division by zero", motion({ atLeast: "1/0" }), /question 1: the fraction/],
  ["too high a quorum", { quorum: 6 }, /quorum must be from 2 to the number of seats, 5/],
  ["a deadline with no zone", { deadline: "2999-07-02T18:00:00" }, /deadline: must be a time with its zone/],
  ["a day that does not exist", { deadline: "2999-02-30T18:00:00Z" }, /deadline: /],
  ["a deadline in the past", { deadline: "2001-07-02T18:00:00Z" }, /deadline has passed/],
  ["no way to end", { closesEarly: false }, /no deadline must be allowed to close early/],
  ["a shared link with no closer", { sharedLink: true, closer: "none" }, /needs a closer/],
  ["counted ballots and no closer", { counted: true, closer: "none" }, /a counted poll needs a closer/],
  ["a sum that is not counted", { questions: [{ rule: { kind: "sum" } }] }, /needs a counted poll/],
  ["too many seats for the rule", { seats: numberedSeats(1000) }, /1000 seats, where \d+ would fit/],
])("a poll file with %s is refused, saying what to fix", async (_name, changes, message) => {
  await expect(review(changes)).rejects.toThrow(message);
});

test.each([null, [], "poll", 7])("%j is no poll file", (json) => {
  expect(() => readPollFile(json).draft).toThrow(/^poll file: /);
});

test("seats come from the file or a roster, never both", () => {
  expect(() => readPollFile(BUDGET, [{ name: "Flo", weight: 1, veto: false }]).draft).toThrow("either");
});
