import { expect, test } from "vitest";
import { readRoster } from "./read.ts";
import { rosterText } from "./write.ts";

const NAMES = [
  "Lee, Ana",
  'Bo "the Bold"',
  "Cy; Jr",
  "Name",
  "1. Dee",
  "Rau\u0301l",
  "שרה",
  "<b>x</b>",
  "=1+1",
  "42",
];

test.each([
  ["names alone", () => ({})],
  ["some addresses", (index) => (index % 2 ? { email: `p${index}@example.org` } : {})],
  ["weights and vetoes", (index) => ({ weight: 1 + (index % 3) * 1000, veto: index === 4 })],
])("a written list reads back as the same people: %s", (_what, extras) => {
  const people = NAMES.map((name, index) => ({ name, weight: 1, veto: false, ...extras(index) }));
  const { invitees, problems } = readRoster(rosterText(people));
  expect(problems).toEqual([]);
  expect(invitees.map(({ row: _, ...person }) => person)).toEqual(people);
});

test("ordinary names are written one to a line", () => {
  expect(rosterText(["Ana", "Bo"].map((name) => ({ name, weight: 1, veto: false })))).toBe("Ana\nBo");
});
