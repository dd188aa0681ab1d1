import { z } from "zod";
import type { Draft, Rule } from "#wasm/poll.js";
import { TacitError } from "../errors.ts";
import { nameKey } from "../roster/read.ts";
import { readFraction } from "./fraction.ts";

const NOT_A_FRACTION = 'must be a fraction such as "2/3" or "60%"';

const fraction = z.string(NOT_A_FRACTION).transform((text, context) => {
  const read = readFraction(text);
  if (!read) context.addIssue(NOT_A_FRACTION);
  return read ?? z.NEVER;
});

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

const rule = z.discriminatedUnion("kind", [motion, z.strictObject({ kind: z.literal("no-objection") })]);

const seat = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.strictObject({
    name: z.string().trim(),
    weight: z.uint32().default(1),
    veto: z.boolean().default(false),
  }),
);

const NOT_A_TIME = 'must be a time with its zone, such as "2030-07-02T18:00:00+02:00"';

const deadline = z
  .string(NOT_A_TIME)
  // As `date` and databases print it: a space for the T, no seconds, or no colon in the offset.
  .overwrite((text) =>
    text.replace(
      /^(.{10})[T ](\d\d:\d\d)(:[\d.]+)? ?(?:Z|([+-]\d\d):?(\d\d)?)$/,
      (_, day, time, seconds = ":00", hours = "+00", minutes = "00") =>
        `${day}T${time}${seconds}${hours}:${minutes}`,
    ),
  )
  .pipe(z.iso.datetime({ offset: true, error: NOT_A_TIME }))
  .transform((text) => Math.floor(Date.parse(text) / 1000))
  .refine((seconds) => seconds > 0, "must be in the future");

export const readDeadline = (text: string): number => parseFile(deadline, text, "deadline");

const pollFile = z.strictObject({
  title: z.string().trim(),
  description: z.string().optional(),
  organiser: z.string().trim().optional(),
  seats: z.array(seat).optional(),
  questions: z.array(z.strictObject({ text: z.string().trim().default(""), rule })),
  quorum: z.uint32().optional(),
  deadline: deadline.optional(),
  closesEarly: z.boolean().optional(),
  closer: z.enum(["organiser", "none"]).default("organiser"),
  sharedLink: z.boolean().default(false),
  counted: z.literal(false, "counted polls are not supported").optional(),
});

type FileSeat = z.output<typeof seat>;

/** Turns a parsed poll file into a draft. The seats come from the file or from a roster, not both. */
export function draftFromFile(json: unknown, roster?: FileSeat[]): Draft {
  const file = parseFile(pollFile, json, "poll file");
  const seats = file.seats ?? roster;
  if (!seats || (file.seats && roster)) {
    throw new TacitError("bad-file", 'give the seats either as "seats" in the poll file or as a roster');
  }
  requireDistinctNames(seats);
  return {
    title: file.title,
    description: file.description?.replaceAll("\r\n", "\n") ?? "",
    organiser: file.organiser ?? "",
    questions: file.questions,
    seats: seats.map(({ name, weight, veto }) => ({
      name,
      weight,
      veto,
      kind: file.sharedLink ? "shared" : "link",
    })),
    closers: file.closer === "organiser" ? [{ kind: "organiser" }] : [],
    deadline: file.deadline,
    closesEarly: file.closesEarly,
    minTurnout: file.quorum,
  };
}

/** Parses, or names the first field that is wrong. */
export function parseFile<T>(schema: z.ZodType<T>, json: unknown, what: string): T {
  const parsed = schema.safeParse(json);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const place = issue?.path.length ? `${what}, ${z.core.toDotPath(issue.path)}` : what;
  throw new TacitError("bad-file", `${place}: ${issue?.message}`);
}

/** The core compares only bytes; people cannot see an invisible name, and confuse case and composition. */
function requireDistinctNames(seats: FileSeat[]): void {
  const seen = new Set<string>();
  for (const [index, { name }] of seats.entries()) {
    const key = nameKey(name);
    if (!key) throw new TacitError("empty-text", `seat ${index + 1}: the name is empty`);
    if (seen.has(key)) {
      throw new TacitError(
        "duplicate-name",
        `“${name}” is on the list twice; add an initial to tell them apart`,
      );
    }
    seen.add(key);
  }
}
