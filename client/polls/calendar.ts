// One event as an iCalendar file (RFC 5545).

import { isWholeDay } from "../rules/slots.ts";

const LINE_BYTES = 75;

export interface CalendarEvent {
  title: string;
  description: string;
  slot: string;
  /** Of no account for a whole day. */
  minutes: number;
  /** The same for the same event, so that a calendar does not add it twice. */
  uid: string;
}

export function calendarFile({ title, description, slot, minutes, uid }: CalendarEvent): string {
  const start = Date.parse(slot);
  const lines = [
    "BEGIN:VCALENDAR",
    "VERSION:2.0",
    "PRODID:-//Tacit//Find a time//EN",
    "BEGIN:VEVENT",
    `UID:${escaped(uid)}`,
    `DTSTAMP:${inUtc(Date.now())}`,
    // An event that has only a date lasts that day.
    ...(isWholeDay(slot)
      ? [`DTSTART;VALUE=DATE:${slot.replaceAll("-", "")}`]
      : [`DTSTART:${inUtc(start)}`, `DTEND:${inUtc(start + minutes * 60_000)}`]),
    `SUMMARY:${escaped(title)}`,
    ...(description ? [`DESCRIPTION:${escaped(description)}`] : []),
    "END:VEVENT",
    "END:VCALENDAR",
  ];
  return lines.map((line) => `${folded(line)}\r\n`).join("");
}

const inUtc = (milliseconds: number): string =>
  new Date(milliseconds).toISOString().replace(/[-:]|\.\d+/g, "");

const escaped = (text: string): string =>
  text
    .replace(/[\\;,]/g, "\\$&")
    .replace(/\r\n|[\r\n\u2028\u2029]/g, "\\n")
    .replace(/\p{Cc}/gu, " ");

/** Lines are limited in bytes, and may not break inside a character. */
function folded(line: string): string {
  const encoder = new TextEncoder();
  let [text, used] = ["", 0];
  for (const character of line) {
    const bytes = encoder.encode(character).length;
    if (used + bytes > LINE_BYTES) [text, used] = [`${text}\r\n `, 1];
    text += character;
    used += bytes;
  }
  return text;
}
