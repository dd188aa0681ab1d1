// A question's rule as a poll file gives it.

import { z } from "zod";
import type { Rule } from "#wasm/poll.js";
import { RULES, type RuleKind, textOf } from "../rules/index.ts";
import { readSlot } from "../rules/slots.ts";
import { presetTable, TABLE_PRESETS, type TablePreset } from "../rules/truth-table.ts";
import type { Setting } from "../rules/types.ts";
import { readFraction } from "./fraction.ts";

const NOT_A_FRACTION = 'must be a fraction such as "2/3" or "60%"';
const NOT_A_SLOT =
  'must be a day such as "2030-07-02", or a time with its zone such as "2030-07-02T18:00+02:00"';

function readBy<T>(read: (text: string) => T | undefined, otherwise: string): z.ZodType<T> {
  return z.string(otherwise).transform((text, context) => {
    const value = read(text);
    if (value === undefined) context.addIssue(otherwise);
    return value ?? z.NEVER;
  });
}

const fraction = readBy(readFraction, NOT_A_FRACTION);
const names = z.array(z.string().trim());

const motion = z
  .strictObject({
    kind: z.literal("motion"),
    moreThan: fraction.optional(),
    atLeast: fraction.optional(),
    of: z.enum(["cast", "voters", "seats"]).default("cast"),
    abstain: z.boolean().default(false),
  })
  .transform(({ moreThan, atLeast, ...rest }, context): Rule => {
    if (moreThan && !atLeast) return { ...rest, ...moreThan, comparison: "moreThan" };
    if (atLeast && !moreThan) return { ...rest, ...atLeast, comparison: "atLeast" };
    context.addIssue('a motion needs exactly one of "moreThan" and "atLeast"');
    return z.NEVER;
  });

function schemaOf(setting: Setting): z.ZodType {
  switch (setting.type) {
    case "list":
      return setting.usual ? names.default(setting.usual) : names;
    case "number":
      return setting.usual === undefined ? z.uint32() : z.uint32().default(setting.usual);
    case "picks":
      return z.uint32().optional();
    case "text":
      return z.string().trim().default(setting.usual);
    case "slots":
      return z.array(readBy(readSlot, NOT_A_SLOT));
    case "truth-table": {
      const presets = Object.keys(TABLE_PRESETS);
      return z.union(
        [names, z.enum(presets)],
        `must be a list of outcomes, or one of: ${presets.join(", ")}`,
      );
    }
  }
}

const settingsOf = (kind: RuleKind): [string, Setting][] => Object.entries(textOf(kind).settings);

const others = (Object.keys(RULES) as RuleKind[])
  .filter((kind) => kind !== "motion")
  .map((kind) =>
    z.strictObject({
      kind: z.literal(kind),
      ...Object.fromEntries(settingsOf(kind).map(([key, setting]) => [key, schemaOf(setting)])),
    }),
  );

/** A rule's settings, of which some may still depend on the others or on the seats. */
export type RuleSettings = { kind: RuleKind } & Record<string, unknown>;

export const ruleFile = z.discriminatedUnion("kind", [motion, ...others]) as z.ZodType<RuleSettings>;

/** The rule that the settings come to in a poll of so many seats. */
export function completeRule(given: RuleSettings, seats: number): Rule {
  const completed = settingsOf(given.kind).map(([key, { type }]) => {
    const value = given[key];
    if (type === "picks") return [key, value ?? (given.options as string[]).length];
    if (type === "slots") return [key, (value as string[]).toSorted()];
    if (type === "truth-table" && typeof value === "string")
      return [key, presetTable(value as TablePreset, seats)];
    return [key, value];
  });
  return { ...given, ...Object.fromEntries(completed) };
}
