import type { Progress, Terms } from "#wasm/poll.js";
import { spreadsheetCsv } from "../csv.ts";
import { TacitError } from "../errors.ts";
import { totalsOf } from "../rules/index.ts";
import type { Totals } from "../rules/types.ts";

/** A decided counted poll's totals, one on each row. Only a ranking fills in "Ranked above". */
export function totalsCsv(terms: Terms, progress: Progress): string {
  if (terms.mode !== "counted") throw new TacitError("not-counted", "this poll never opens its totals");
  const totals = totalsOf(terms, progress);
  if (!totals) throw new TacitError("not-decided", "the totals are opened only when the poll is decided");
  const rows = totals.flatMap((each, index) =>
    rowsOf(each).map((row) => [terms.questions[index]?.text || terms.title, ...row]),
  );
  return spreadsheetCsv([["Question", "Answer", "Ranked above", "Total"], ...rows]);
}

function rowsOf(totals: Totals): [string, string, number][] {
  if (totals.kind !== "pairs") return totals.rows.map(({ key, value }) => [key, "", value]);
  const { options, above } = totals;
  return options.flatMap((first, one) =>
    options
      .map((second, other): [string, string, number] => [first, second, above[one]?.[other] ?? 0])
      .toSpliced(one, 1),
  );
}
