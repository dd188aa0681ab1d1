const LINE_BREAKS = /\r\n|[\r\v\f\u0085\u2028\u2029]/g;
// Joiners and direction marks are not here: Persian, Hebrew and emoji need them.
const UNWANTED = /(?![\t\n])[\p{Cc}\u200b\u2060\ufeff\u202a-\u202e\u2066-\u2069]/gu;
const PADDING = /[\s\u00ad\u200c-\u200f]/;

export function cleanText(text: string): string {
  return text.replace(LINE_BREAKS, "\n").replace(UNWANTED, "");
}

/** Trims by hand because a pattern anchored at the end takes quadratic time. */
export function trim(text: string, padding = PADDING): string {
  let start = 0;
  let end = text.length;
  while (start < end && padding.test(text.charAt(start))) start++;
  while (start < end && padding.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function withoutInvisibles(text: string): string {
  return text.replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

/** Equal for names that a reader could not tell apart. For comparing only, never for showing. */
export function nameKey(name: string): string {
  const folded = withoutInvisibles(name).toLowerCase().replaceAll("ß", "ss").replaceAll("ς", "σ");
  return folded.normalize("NFC").replace(/\s+/g, " ").trim();
}
