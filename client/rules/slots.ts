// A slot is a whole day, "2030-07-02", or a start in UTC, "2030-07-02T16:00Z".

export const isWholeDay = (slot: string): boolean => !slot.includes("T");

export const slotAt = (milliseconds: number): string =>
  `${new Date(milliseconds).toISOString().slice(0, 16)}Z`;

/** A time in the reader's own zone. A whole day is the same day everywhere. */
export function slotInWords(slot: string, minutes: number): string {
  const day = { weekday: "short", day: "numeric", month: "short", year: "numeric" } as const;
  const start = Date.parse(slot);
  if (isWholeDay(slot)) return new Intl.DateTimeFormat("en-GB", { ...day, timeZone: "UTC" }).format(start);
  const format = new Intl.DateTimeFormat("en-GB", {
    ...day,
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  });
  return format.formatRange(start, start + minutes * 60_000);
}

/** Reads a day, or a time with its zone. Whether such a day exists is for the core to say. */
export function readSlot(text: string): string | undefined {
  const [, day, time, hours = "+00", minutes = "00"] =
    text
      .trim()
      .match(/^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(?::00(?:\.0+)?)? ?(?:Z|([+-]\d\d):?(\d\d)?))?$/i) ?? [];
  if (!time) return day;
  const start = Date.parse(`${day}T${time}${hours}:${minutes}`);
  // `Date` would take 30 February for a day in March.
  return Number.isNaN(start) || !slotAt(Date.parse(day ?? "")).startsWith(day ?? "")
    ? undefined
    : slotAt(start);
}
