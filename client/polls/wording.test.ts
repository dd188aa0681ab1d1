import { expect, test } from "vitest";
import { ruleInWords, whenClosersAct, whoCouldLearn, whoHoldsSeats } from "./wording.ts";

const NAMES = ["Ana", "Bo", "Cy", "Di", "Ed"];
const seatsOf = (...kinds) =>
  kinds.map((kind, index) => ({ name: NAMES[index], kind, weight: 1, veto: false }));
const five = seatsOf(...Array(5).fill("link"));
const motion = (comparison, numerator, denominator, of, abstain = false) => ({
  kind: "motion",
  comparison,
  numerator,
  denominator,
  of,
  abstain,
});

test.each([
  [motion("moreThan", 1, 2, "cast"), "Passes if more vote yes than no. A tie fails."],
  [motion("atLeast", 2, 4, "cast"), "Passes if at least 2/4 of the yes and no votes are yes. A tie passes."],
  [
    motion("atLeast", 1, 1, "cast", true),
    "Passes if all of the yes and no votes are yes. Abstentions count only towards the quorum.",
  ],
  [
    motion("atLeast", 2, 3, "voters", true),
    "Passes if at least two thirds of those who take part vote yes. Abstaining counts against it.",
  ],
  [
    motion("atLeast", 3, 5, "seats"),
    "Passes if at least 3 of the 5 invited vote yes. Staying away counts against it.",
  ],
  [
    motion("moreThan", 3, 5, "seats"),
    "Passes if at least 4 of the 5 invited vote yes. Staying away counts against it.",
  ],
])("%j is put in words", (rule, words) => {
  expect(ruleInWords(rule, five)).toBe(words);
});

const organiser = [{ kind: "organiser", name: "Ana" }];
const committee = NAMES.slice(0, 3).map((name) => ({ kind: "member", name }));

test.each([
  [
    "links",
    ["link", "link"],
    organiser,
    1,
    true,
    "the organiser, Ana, or with everyone who votes after you.",
  ],
  [
    "links that must all vote",
    ["link", "link"],
    [],
    0,
    true,
    "the organiser, Ana, or with everyone who votes after you.",
  ],
  ["a shared link", ["shared", "shared"], organiser, 1, false, "the organiser, Ana."],
  ["members who must all vote", ["member", "member"], [], 0, true, "everyone who votes after you."],
  [
    "members",
    ["member", "member"],
    committee,
    2,
    true,
    "2 of the closers (Ana, Bo and Cy) or with everyone who votes after you.",
  ],
  ["a mailed seat", ["member", "mailed"], committee, 2, false, "2 of the closers (Ana, Bo and Cy)."],
  [
    "links with closers",
    ["link", "link"],
    committee,
    2,
    true,
    "the organiser, Ana, or with 2 of the closers (Ana, Bo and Cy) or with everyone who votes after you.",
  ],
])(
  "a poll of %s names all who could help the server read a vote",
  (_kind, kinds, closers, threshold, mainLane, helpers) => {
    const sentence = whoCouldLearn({
      organiser: "Ana",
      seats: seatsOf(...kinds),
      closers,
      threshold,
      mainLane,
    });
    expect(sentence.split("working together with ")[1]).toBe(helpers);
  },
);

test("a mix says who holds which seats, and that the closers must act", () => {
  const terms = {
    seats: seatsOf("member", "mailed", "mailed", "link"),
    closers: committee,
    threshold: 2,
    mainLane: false,
  };
  expect(whoHoldsSeats(terms)).toMatch(
    /^The organiser has the link of Di, and the server has the emailed links of Bo and Cy\./,
  );
  expect(whenClosersAct(terms)).toContain("any 2 of the 3 closers even if everyone votes");
});

test("a counted poll needs its closers, and does not blame emailed links for that", () => {
  const terms = { mode: "counted", seats: five, closers: committee, threshold: 2, mainLane: false };
  expect(whenClosersAct(terms)).toMatch(/^Voting does not end just because.*any 2 of the 3 closers to check/);
  expect(whenClosersAct({ ...terms, closers: organiser, threshold: 1 })).toContain("takes the organiser");
  expect(whoHoldsSeats(terms)).toContain("even replacing its owner's vote");
  expect(whoCouldLearn(terms)).toMatch(
    /only the totals are opened.*with 2 of the closers \(Ana, Bo and Cy\)\.$/,
  );
});
