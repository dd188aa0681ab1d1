import * as z from "zod/mini";
import type { Route } from "./common.ts";

const link = z.object({ label: z.string(), url: z.string().check(z.regex(/^https?:\/\//)) });

/** What a letter says, whether as text, as HTML or on the Outbox page. */
export const letterContent = z.object({
  to: z.string(),
  subject: z.string(),
  paragraphs: z.array(z.string()),
  action: z.optional(link),
  notes: z.array(z.string()),
  optOut: z.optional(link),
});
export type LetterContent = z.output<typeof letterContent>;

/** `sentAt` is in seconds since 1970. */
const outboxLetter = z.extend(letterContent, { file: z.string(), sentAt: z.number() });
export type OutboxLetter = z.output<typeof outboxLetter>;

export const outboxRoute = {
  method: "get",
  path: "/outbox",
  input: z.object({}),
  /** `letters` has the newest of the `total` in the folder, newest first. */
  output: z.object({ folder: z.string(), total: z.number(), letters: z.array(outboxLetter) }),
} satisfies Route;

const token = z.string();
const optOutState = z.object({ isOptedOut: z.boolean() });

/** Changes nothing. It is a POST so that the token stays out of URLs, and so out of a proxy's log. */
export const optOutStateRoute = {
  method: "post",
  path: "/opt-out/state",
  input: z.object({ token }),
  output: optOutState,
} satisfies Route;

export const optOutRoute = {
  method: "put",
  path: "/opt-out",
  input: z.extend(optOutState, { token }),
  output: optOutState,
} satisfies Route;
