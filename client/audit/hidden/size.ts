import { widthOf } from "../lanes.ts";
import { demand } from "../refusal.ts";
import { MAX_LAYOUT_WORK } from "../rules/bounds.ts";
import type { HiddenForm, Rule } from "../rules/rule.ts";
import type { Terms } from "../terms.ts";

const MAX_POINTS = 150_000;

/** The hidden form of each rule, provided that together they meet the size bound. */
export function boundedForms(
  terms: Terms,
  rules: Rule[],
): { forms: HiddenForm[]; points: number; work: number } {
  const width = widthOf(terms);
  let points = 0;
  let work = 0;
  const forms = rules.map((rule) => {
    demand(rule.hidden, "a rule needs a counted poll");
    const form = rule.hidden();
    for (const { choices, size } of form.tallies) {
      for (let v = 0; v <= terms.seats.length; v++) {
        const { entries, totals } = size(v);
        if (v > 0) points += entries * width + 3 * choices;
        work += totals * Math.ceil(choices / 3);
        demand(points <= MAX_POINTS && work <= MAX_LAYOUT_WORK, "the poll is over the size bound");
      }
    }
    return form;
  });
  return { forms, points, work };
}
