import { demand } from "./refusal.ts";

const CONTROL = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/u;
const UNFIT_FOR_A_NAME = /^\p{White_Space}|\p{White_Space}$|[\u200b\u2028\u2029\ufeff]/u;
const MAX_NAME = 100;

export const isBlank = (text: string): boolean => !/\P{White_Space}/u.test(text);

export function checkText(text: string, most: number, what: string): void {
  // A character takes at most two UTF-16 units, so a long text is refused without being split up.
  demand(text.length <= 2 * most && [...text].length <= most, `${what} has more than ${most} characters`);
  demand(!CONTROL.test(text), `${what} has a control character`);
}

/** A name, which may be empty. */
export function checkName(name: string, what: string, most = MAX_NAME): void {
  checkText(name, most, what);
  demand(!UNFIT_FOR_A_NAME.test(name), `${what} has outer or invisible space`);
}

/** Names that are not empty, and differ from each other. */
export function checkNames(names: string[], what: string): void {
  for (const name of names) checkName(name, what);
  demand(!names.includes(""), `${what} is empty`);
  demand(new Set(names).size === names.length, `${what} is used twice`);
}
