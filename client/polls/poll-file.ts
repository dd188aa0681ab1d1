import { z } from "zod";
import type { Draft } from "#wasm/poll.js";
import { emailAddress } from "../../server/api/accounts.ts";
import { TacitError } from "../errors.ts";
import type { Unregistered } from "../members/directory.ts";
import { nameKey } from "../roster/read.ts";
import { completeRule, ruleFile } from "./rule-file.ts";

const seat = z.preprocess(
  (value) => (typeof value === "string" ? { name: value } : value),
  z.strictObject({
    name: z.string().trim(),
    email: z.optional(emailAddress),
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
  questions: z.array(z.strictObject({ text: z.string().trim().default(""), rule: ruleFile })),
  quorum: z.uint32().optional(),
  deadline: deadline.optional(),
  closesEarly: z.boolean().optional(),
  closer: z.enum(["organiser", "none"]).optional(),
  closers: z.array(emailAddress).min(1).optional(),
  threshold: z.uint32().max(255).optional(),
  unregistered: z.enum(["mailed", "link"]).default("mailed"),
  sharedLink: z.boolean().default(false),
  counted: z.boolean().default(false),
});

type FileSeat = z.output<typeof seat>;

export interface PollFile {
  /** With link or shared seats, as for someone who is not signed in. */
  draft: Draft;
  /** Each seat's address, if it has one. */
  emails: (string | undefined)[];
  /** The addresses of the members who are to close it. */
  closers?: string[];
  unregistered: Unregistered;
}

/** Reads a parsed poll file. The seats come from the file or from a roster, not both. */
export function readPollFile(json: unknown, roster?: FileSeat[]): PollFile {
  const file = parseFile(pollFile, json, "poll file");
  const seats = file.seats ?? roster;
  if (!seats || (file.seats && roster)) {
    throw new TacitError("bad-file", 'give the seats either as "seats" in the poll file or as a roster');
  }
  if (file.closer && file.closers) throw new TacitError("bad-file", 'give either "closer" or "closers"');
  requireDistinctNames(seats);
  for (const { rule } of file.questions)
    requireDistinctOptions((rule.options ?? rule.grades ?? []) as string[]);
  const emails = seats.map(({ email }) => email);
  const given = emails.filter(Boolean);
  if (new Set(given).size < given.length) throw new TacitError("bad-file", "two seats have the same address");
  const draft: Draft = {
    title: file.title,
    description: file.description?.replaceAll("\r\n", "\n") ?? "",
    organiser: file.organiser ?? "",
    counted: file.counted,
    questions: file.questions.map(({ text, rule }) => ({ text, rule: completeRule(rule, seats.length) })),
    seats: seats.map(({ name, weight, veto }) => ({
      name,
      weight,
      veto,
      kind: file.sharedLink ? "shared" : "link",
    })),
    closers: file.closer === "none" ? [] : [{ kind: "organiser" }],
    threshold: file.threshold,
    deadline: file.deadline,
    closesEarly: file.closesEarly,
    minTurnout: file.quorum,
  };
  return { draft, emails, closers: file.closers, unregistered: file.unregistered };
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

function requireDistinctOptions(options: string[]): void {
  const seen = new Set<string>();
  for (const name of options) {
    const key = nameKey(name);
    if (!key) throw new TacitError("empty-text", "an option is empty");
    if (seen.has(key))
      throw new TacitError("duplicate-option", `“${name}” is offered twice`, "device", { name });
    seen.add(key);
  }
}
