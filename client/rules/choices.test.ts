import { expect, test } from "vitest";
import type { Description } from "#wasm/poll.js";
import { completeRule, ruleFile } from "../polls/rule-file.ts";
import { readChoices } from "./choices.ts";

function choose(rule: object, ...texts: string[]): number[] {
  const questions = [{ text: "", rule: completeRule(ruleFile.parse(rule), 3) }];
  return readChoices({ terms: { questions } } as Description, texts);
}

const AWKWARD = ["Lee, Ana", "Lee", "a>b", "x=1"];
const pick = { kind: "pick-one", options: ["Zoë", "Bo"] };
const approval = { kind: "approval", options: AWKWARD, atMost: 2 };
const score = { kind: "score", options: AWKWARD };
const ranking = { kind: "ranking", options: AWKWARD };
const times = { kind: "find-time", slots: ["2030-07-02", "2030-07-02T16:00Z"] };
const lowest = { kind: "lowest", from: 10, to: 50, step: 5 };

test.each([
  [pick, " ZOE\u0308 ", [0]],
  [approval, "Lee, Ana", [1, 0, 0, 0]],
  [approval, "Lee,Lee, Ana", [1, 1, 0, 0]],
  [approval, "x=1, a>b", [0, 0, 1, 1]],
  [approval, "None", [0, 0, 0, 0]],
  [{ kind: "approval", options: ["None", "All"] }, "none", [1, 0]],
  [{ kind: "approval", options: ["None", "All"] }, "", [0, 0]],
  [score, "x=1=4,Lee, Ana=5", [5, 0, 0, 4]],
  [score, "Lee = 2, a>b=3", [0, 2, 3, 0]],
  [score, "1, 2,3,0", [1, 2, 3, 0]],
  [ranking, "a>b>x=1=Lee>Lee, Ana", [2, 1, 0, 1]],
  [ranking, "Lee", [4, 0, 4, 4]],
  [times, "2030-07-02T18:00+02:00", [0, 1]],
  [times, "2030-07-02T16:00Z, 2030-07-02", [1, 1]],
  [lowest, "10", [0]],
  [lowest, "50", [8]],
])("%j reads %j", (rule, text, expected) => {
  expect(choose(rule, text)).toEqual(expected);
});

test.each([
  [pick, ["", "Zo", "Zoë,Bo", "0"]],
  [approval, ["Ana", "Lee,Lee", "Lee,a>b,x=1", "Lee,", "none,Lee"]],
  [score, ["", "Lee", "Lee=6", "Lee=-1", "Lee=1.5", "Lee=1,Lee=2", "Lee=1,a>b", "1,2,3", "x=1"]],
  [ranking, ["", "Lee>Lee", "Lee>", "a>c"]],
  [times, ["2030-07-03", "2030-07-02T16:00"]],
  [lowest, ["", "5", "55", "12", "1e1", "10.0", "-10"]],
])("%j refuses what is not a choice, and says how to choose", (rule, texts) => {
  for (const text of texts) expect(() => choose(rule, text), text).toThrow(/^question 1 takes /);
});

test("there is one choice for each question", () => {
  expect(() => choose(pick, "Bo", "Bo")).toThrow("1, not 2");
});
