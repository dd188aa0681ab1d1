const DIRECTION_CONTROLS = /[\u202a-\u202e\u2066-\u2069]/g;
const LINE_BREAKS = /[\n\u2028\u2029]+/g;
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\u200f\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/** Somebody's words on one line, without the controls that would turn the rest of the line around. */
export const oneLine = (text: string): string =>
  text.replace(DIRECTION_CONTROLS, "").replace(LINE_BREAKS, " ");

/**
 * Somebody's words inside a sentence of ours. Right-to-left text is isolated, or it would draw the punctuation
 * around it to the wrong side. Other text is left bare, since old mail programs show the isolates as boxes.
 */
export function inline(text: string): string {
  return RIGHT_TO_LEFT.test(text) ? `\u2068${oneLine(text)}\u2069` : oneLine(text);
}

export const quoted = (text: string): string => `“${inline(text)}”`;

export const nameAndAddress = ({ name, email }: { name: string; email: string }): string =>
  `${inline(name)} (${inline(email)})`;

/** An email cannot know the reader's zone, so it names the organiser's. */
export function inZone(seconds: number, timeZone: string): string {
  const format = new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeStyle: "long", timeZone });
  return `${format.format(seconds * 1000).replace(/(\d\d:\d\d):\d\d/, "$1")} (${timeZone.replaceAll("_", " ")})`;
}
