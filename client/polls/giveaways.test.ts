import { expect, test } from "vitest";
import { giveawayWarnings } from "./giveaways.ts";

const NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"];
const MOTION = { kind: "motion" };
const PICK_ONE = { kind: "pick-one", options: ["A", "B"] };

function warnings(mode, rule, { seats = 9, minTurnout = 5, weights = [], vetoes = 0 } = {}) {
  const terms = {
    mode,
    minTurnout,
    questions: [rule].flat().map((each) => ({ text: "", rule: each })),
    seats: NAMES.slice(0, seats).map((name, seat) => ({
      name,
      weight: weights[seat] ?? 1,
      veto: seat < vetoes,
    })),
  };
  return giveawayWarnings({ terms, giveaways: terms.questions.map(() => []) });
}

test.each([
  ["counted", MOTION, {}],
  ["counted", MOTION, { weights: Array(9).fill(3) }],
  ["counted", { kind: "yes-count" }, { weights: [7], vetoes: 1 }],
  ["hidden", PICK_ONE, { weights: [4] }],
  ["hidden", PICK_ONE, { minTurnout: 3 }],
  ["hidden", { kind: "lowest" }, { weights: [100] }],
  ["hidden", { kind: "truth-table", outcomes: ["a", "a", "b", "b"] }, { seats: 3, minTurnout: 3 }],
])("a %s %j with %j gets no warning", (mode, rule, poll) => {
  expect(warnings(mode, rule, poll)).toEqual([]);
});

test.each([
  [
    "counted",
    { kind: "sum" },
    { seats: 2, minTurnout: 2 },
    /^With only 2 voters, each could work out the other's/,
  ],
  ["counted", MOTION, { seats: 5, minTurnout: 3 }, /^If only 3 vote, any 2 of them together/],
  ["counted", PICK_ONE, { weights: [7, 2, 2] }, /^Weights are uneven.*above all for Ana, whose/],
  ["counted", PICK_ONE, { weights: [2, 2] }, /^Weights are uneven.*who voted how\.$/],
  ["counted", MOTION, { vetoes: 1 }, /will show whether Ana voted no/],
  ["counted", MOTION, { vetoes: 2 }, /can show whether Ana or Bo voted no/],
  ["counted", [PICK_ONE, MOTION], { vetoes: 1 }, /^Question 2: The number of vetoes/],
  ["counted", [MOTION, MOTION], { seats: 10 }, /^The quorum is no more than half.*two sets/],
  ["hidden", { kind: "yes-count" }, { minTurnout: 2 }, /the other's answer from the count/],
  ["hidden", { kind: "highest" }, { minTurnout: 2 }, /^If only 2 vote, the outcome can tell each/],
  ["hidden", { kind: "find-time" }, {}, /each voter ticked it/],
  ["hidden", PICK_ONE, { weights: [9] }, /^Ana outweighs all the others/],
  ["hidden", { kind: "median" }, { weights: [1, 8] }, /^If few vote, Bo may outweigh/],
  [
    "hidden",
    { kind: "truth-table", outcomes: ["no", "no", "no", "go"] },
    { seats: 3, minTurnout: 3 },
    /^“go” would show that everyone voted yes/,
  ],
])("a %s %j with %j gets one warning", (mode, rule, poll, words) => {
  expect(warnings(mode, rule, poll)).toEqual([expect.stringMatching(words)]);
});
