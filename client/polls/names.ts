// People's names and other texts of theirs, inside sentences of ours.

const MOST_NAMES = 6;

/** Keeps a right-to-left name from reordering the sentence around it. */
export const isolated = (name: string): string =>
  /[\u0590-\u08FF]/.test(name) ? `\u2068${name}\u2069` : name;

export function listOfNames(names: string[], type: "conjunction" | "disjunction" = "conjunction"): string {
  const shown = names.length > MOST_NAMES ? names.slice(0, MOST_NAMES - 1) : names;
  const rest = names.length > shown.length ? [`${names.length - shown.length} others`] : [];
  return new Intl.ListFormat("en-GB", { type }).format([...shown.map(isolated), ...rest]);
}
