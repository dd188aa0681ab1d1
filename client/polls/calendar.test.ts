import { expect, test } from "vitest";
import { calendarFile } from "./calendar.ts";

const EVENT = { title: "Dinner", description: "", slot: "2030-12-31T23:30Z", minutes: 90, uid: "abc" };

test("a time has its start and end in UTC", () => {
  expect(calendarFile(EVENT).split("\r\n")).toEqual([
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Tacit//Find a time//EN",
    "BEGIN:VEVENT",
    "UID:abc",
    expect.stringMatching(/^DTSTAMP:\d{8}T\d{6}Z$/),
    "DTSTART:20301231T233000Z",
    "DTEND:20310101T010000Z",
    "SUMMARY:Dinner",
    "END:VEVENT",
    "END:VCALENDAR",
    "",
  ]);
});

test("a whole day is a date", () => {
  const file = calendarFile({ ...EVENT, slot: "2030-07-02" });
  expect(file.match(/^DT(START|END).*/gm)).toEqual(["DTSTART;VALUE=DATE:20300702"]);
});

test("text cannot add a property", () => {
  const file = calendarFile({ ...EVENT, description: "a,b;c\\n\r\nATTENDEE:x\ry" });
  expect(file).toContain("\r\nDESCRIPTION:a\\,b\\;c\\\\n\\nATTENDEE:x\\ny\r\n");
});

test("long lines fold at 75 bytes, between characters", () => {
  const title = "aé😀".repeat(60);
  const bytes = Buffer.from(calendarFile({ ...EVENT, title }));
  const lengths = bytes
    .toString("latin1")
    .split("\r\n")
    .map((line) => line.length);
  expect(Math.max(...lengths)).toBe(75);
  expect(bytes.toString().replaceAll("\r\n ", "")).toContain(`SUMMARY:${title}\r\n`);
});
