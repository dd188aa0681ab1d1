import { expect, test } from "vitest";
import { readSlot, slotInWords } from "./slots.ts";

test.each([
  [" 2030-07-02 ", "2030-07-02"],
  ["2030-07-02T16:00Z", "2030-07-02T16:00Z"],
  ["2030-07-02 18:00:00+02", "2030-07-02T16:00Z"],
  ["2030-07-02T00:15+0530", "2030-07-01T18:45Z"],
  ["2030-12-31T23:00:00.000-03:30", "2031-01-01T02:30Z"],
])("%j is the slot %s", (text, slot) => {
  expect(readSlot(text)).toBe(slot);
});

test.each([
  "",
  "2 July",
  "2030-07-02T16:00",
  "2030-07-02T16:00:30Z",
  "2030-02-30T10:00Z",
  "2030-13-01T10:00Z",
  "2030-07-02T25:00Z",
])("%j is no slot", (text) => expect(readSlot(text)).toBeUndefined());

test("a whole day has no time", () => {
  expect(slotInWords("2030-07-02", 60)).toMatch(/^Tue,? 2 Jul 2030$/);
});
