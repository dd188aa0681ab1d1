import { t } from "../messages/index.ts";

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Such as "Fri 2 Jul 2027, 18:00 CEST", in the viewer's own zone. */
export function exactTime(seconds: number): string {
  return new Intl.DateTimeFormat(t.common.locale, {
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    timeZoneName: "short",
  }).format(seconds * 1000);
}

/** Such as "Fri 2 Jul 2027, 18:00 CEST, in 3 days". */
export function describeTime(seconds: number): string {
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = UNITS.find(([, length]) => Math.abs(ahead) >= 2 * length) ?? UNITS[2];
  const relative = new Intl.RelativeTimeFormat(t.common.locale).format(Math.round(ahead / length), unit);
  return t.common.deadline(exactTime(seconds), relative);
}

/** The value of a `datetime-local` field. */
export function toLocalField(date: Date): string {
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

/** Seconds since 1970, or nothing for a time that the clocks skip, which `Date` would silently move. */
export function fromLocalField(value: string): number | undefined {
  const date = new Date(value);
  return !Number.isNaN(date.getTime()) && toLocalField(date) === value ? date.getTime() / 1000 : undefined;
}

export const localZone = (): string =>
  new Intl.DateTimeFormat().resolvedOptions().timeZone.replaceAll("_", " ");
