import { trim, withoutInvisibles } from "./text.ts";

export const MAX_WEIGHT = 1_000_000;

/** An @ at the start of a word makes a chat handle, which is a fine name. */
export function hasAddress(text: string): boolean {
  return /[^\s(]@|\s@\s?[\w-]+\.\w/.test(text);
}

/** Takes apart `Ana <a@…>`, `Ana (a@…)`, `Ana - a@…`, a bare address or a bare name. */
export function splitContact(text: string): { name: string; email: string } {
  if (!hasAddress(text)) return { name: text, email: "" };
  const at = text.lastIndexOf("@");
  const bracket = text.lastIndexOf("<", at);
  const start = bracket > text.lastIndexOf(">", at) ? bracket : text.lastIndexOf(" ", at) + 1;
  const name = trim(trim(text.slice(0, start)), /[\s:–—-]/);
  const unquoted = /^(["']).*\1$/.test(name) ? trim(name.slice(1, -1)) : name;
  const email = text.slice(start);
  if (!hasAddress(unquoted)) return { name: unquoted, email };
  // Mail programs repeat the address where they know no name. Two different ones fail as one bad address.
  return { name: "", email: parseEmail(unquoted) === parseEmail(email) ? email : text };
}

export function parseEmail(text: string): string | undefined {
  const bare = trim(withoutInvisibles(text), /[\s<>()[\]'",;.]/);
  const email = bare.toLowerCase().replace(/^mailto:/, "");
  if (email.length > 254) return undefined;
  const [local = "", domain = "", ...more] = email.split("@");
  const labels = domain.split(".");
  const valid =
    more.length === 0 &&
    local.split(".").every((part) => /^[^\s<>()[\]\\",;:]+$/.test(part)) &&
    labels.length > 1 &&
    labels.every((label) => /^[\p{L}\p{M}\p{N}-]+$/u.test(label));
  return valid ? email : undefined;
}

/** True of anything meant as a number, whether or not it is a valid weight. */
export function looksNumeric(text: string): boolean {
  return /\d/.test(text) && !/[^\d\s.,'’%/+−-]/.test(text);
}

const WHOLE_NUMBER = /^\+?(\d{1,12}|[1-9]\d{0,2}([\s.,'’])\d{3}(?:\2\d{3})?)(?:[.,]0{1,12})?$/;

export function parseWeight(text: string): number | "ambiguous-weight" | "bad-weight" {
  const written = withoutInvisibles(text);
  // Thousands in one country, decimals in the next.
  if (/^[1-9]\d{0,2}[.,]\d{3}$/.test(written)) return "ambiguous-weight";
  const weight = Number(WHOLE_NUMBER.exec(written)?.[1]?.replace(/\D/g, ""));
  return weight >= 1 && weight <= MAX_WEIGHT ? weight : "bad-weight";
}

export function parseVeto(text: string): boolean | undefined {
  if (/^(yes|y|x|true|1|1[.,]0|veto|ja|wahr|oui|vrai|s[ií]|✓|✔)$/i.test(withoutInvisibles(text))) return true;
  if (/^(no|n|false|0|0[.,]0|nein|falsch|non|faux|-|–)$/i.test(withoutInvisibles(text))) return false;
  return undefined;
}
