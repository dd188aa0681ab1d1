// Each type of setting as typed, and the value that it comes to.

import { nameKey } from "../../../../client/roster/read.ts";
import { isWholeDay, slotAt, slotInWords } from "../../../../client/rules/slots.ts";
import { presetTable, TABLE_PRESETS, type TablePreset } from "../../../../client/rules/truth-table.ts";
import type { Setting } from "../../../../client/rules/types.ts";
import { t } from "../../../messages/index.ts";
import { question as words } from "../../../messages/question.ts";
import { fromLocalField, localZone, toLocalField } from "../../../ui/time.ts";

export interface SlotRow {
  day: string;
  /** Local, or empty for the whole day. */
  time: string;
  /** The slot of an unedited row, since a local time is ambiguous when the clocks go back. */
  exact?: string;
}

/** A preset follows the number of seats. */
export type Table = TablePreset | string[];
export type Typed = string | SlotRow[] | Table;
export type Reading<T = unknown> = { value: T } | { missing: string };

export function usualOf(setting: Setting): Typed {
  switch (setting.type) {
    case "list":
      return setting.usual?.join("\n") ?? "";
    case "number":
    case "text":
      return String(setting.usual ?? "");
    case "picks":
      return "";
    case "slots":
      return [0, 1].map(() => ({ day: "", time: "" }));
    case "truth-table":
      return "majority";
  }
}

/** What someone would type to get `value`. */
export function typedOf({ type }: Setting, value: unknown): Typed {
  if (type === "list") return (value as string[]).join("\n");
  if (type === "slots") return (value as string[]).map(slotRow);
  if (type !== "truth-table") return String(value);
  const outcomes = value as string[];
  const isIt = (preset: TablePreset): boolean =>
    presetTable(preset, outcomes.length - 1).every((outcome, row) => outcome === outcomes[row]);
  return (Object.keys(TABLE_PRESETS) as TablePreset[]).find(isIt) ?? outcomes;
}

export function readSetting({ type, label }: Setting, typed: Typed, seats: number): Reading {
  if (type === "slots") return readSlots(label, typed as SlotRow[]);
  if (type === "truth-table") {
    const outcomes = outcomesOf(typed as Table, seats).map((outcome) => outcome.trim());
    return outcomes.includes("")
      ? { missing: words.needsOutcome(outcomes.indexOf("")) }
      : { value: outcomes };
  }
  const text = (typed as string).trim();
  if (type === "text") return { value: text };
  if (type === "list") {
    const lines = linesOf(text);
    const missing = repeatIn(label, lines) ?? (lines.length < 2 ? words.needsTwo(label) : undefined);
    return missing ? { missing } : { value: lines };
  }
  if (type === "picks" && !text) return { value: undefined };
  return /^\d{1,9}$/.test(text) ? { value: Number(text) } : { missing: words.needsNumber(label) };
}

export const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** Names the first line that a voter could not tell from an earlier one. */
export function repeatIn(label: string, lines: string[]): string | undefined {
  const seen = new Set<string>();
  const again = lines.find((line) => seen.size === seen.add(nameKey(line)).size);
  return again && words.repeated(label, t.isolated(again));
}

export const outcomesOf = (table: Table, seats: number): string[] =>
  typeof table === "string"
    ? presetTable(table, seats)
    : Array.from({ length: seats + 1 }, (_row, yeses) => table[yeses] ?? "");

/** Nothing for a time that the clocks skip. */
export function slotOf({ day, time, exact }: SlotRow): string | undefined {
  if (exact || !time) return exact ?? day;
  const seconds = fromLocalField(`${day}T${time}`);
  return seconds === undefined ? undefined : slotAt(seconds * 1000);
}

function slotRow(slot: string): SlotRow {
  const [day = "", time = ""] = isWholeDay(slot) ? [slot] : toLocalField(new Date(slot)).split("T");
  return { day, time, exact: slot };
}

function readSlots(label: string, rows: SlotRow[]): Reading<string[]> {
  const slots: string[] = [];
  for (const [index, row] of rows.entries()) {
    if (!row.day) return { missing: words.needsDay(index + 1) };
    const slot = slotOf(row);
    if (!slot) return { missing: t.common.noSuchTime(localZone()) };
    if (slots.includes(slot)) return { missing: words.repeated(label, slotInWords(slot, 0)) };
    slots.push(slot);
  }
  return slots.length < 2 ? { missing: words.needsTwo(label) } : { value: slots };
}
