import { expect, test } from "vitest";
import type { Progress, Terms } from "#wasm/poll.js";
import { totalsCsv } from "./totals-csv.ts";

const terms = {
  mode: "counted",
  title: "Outing",
  seats: [{ weight: 1 }, { weight: 3 }],
  questions: [
    { text: '=HYPERLINK("x")', rule: { kind: "pick-one", options: ["@home", "Lee, Ana"] } },
    { text: "", rule: { kind: "ranking", options: ["A", "-B"], winners: 1 } },
    { text: "Cost", rule: { kind: "sum", most: 9, unit: "" } },
  ],
} as Terms;

const progress = (totals?: number[][]) => ({ voters: [0, 1], count: { totals } }) as Progress;

test("every total has a row, and no text is a formula", () => {
  expect(totalsCsv(terms, progress([[1, 3], [4, 0], [10]])).split("\r\n")).toEqual([
    '\ufeff"Question","Answer","Ranked above","Total"',
    `"'=HYPERLINK(""x"")","'@home","",1`,
    `"'=HYPERLINK(""x"")","Lee, Ana","",3`,
    `"Outing","A","'-B",4`,
    `"Outing","'-B","A",0`,
    '"Cost","sum","",10',
    '"Cost","average","",2.5',
    "",
  ]);
});

test("there is no file before the result, or for a hidden poll", () => {
  expect(() => totalsCsv(terms, progress())).toThrow("only when the poll is decided");
  expect(() => totalsCsv({ ...terms, mode: "hidden" }, progress())).toThrow("never opens its totals");
});
