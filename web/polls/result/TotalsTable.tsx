import type { ReactNode } from "react";
import { amount } from "../../../client/rules/common.ts";
import { textOf, totalsOf } from "../../../client/rules/index.ts";
import type { Totals } from "../../../client/rules/types.ts";
import { result as words } from "../../messages/result.ts";
import type { ResultProps } from "./Outcomes.tsx";
import { Pairs } from "./Pairs.tsx";
import "./result.css";

/** A longer chart leaves out its empty bars. */
const MOST_ROWS = 20;

/** One question's totals, if the poll opened any. */
export function TotalsTable({ terms, progress, question }: ResultProps & { question: number }): ReactNode {
  const totals = totalsOf(terms, progress)?.[question];
  const rule = terms.questions[question]?.rule;
  if (!totals || !rule) return null;
  const isWeighted = textOf(rule.kind).isWeighted && terms.seats.some(({ weight }) => weight !== 1);
  return totals.kind === "pairs" ? (
    <Pairs totals={totals} caption={isWeighted ? words.pairsByWeight : words.pairs} />
  ) : (
    <Rows totals={totals} caption={isWeighted ? words.totalsByWeight : words.totals} />
  );
}

function Rows({
  totals,
  caption,
}: {
  totals: Exclude<Totals, { kind: "pairs" }>;
  caption: string;
}): ReactNode {
  const { kind, rows, unit } = totals;
  const shown = rows.length > MOST_ROWS ? rows.filter(({ value }) => value > 0) : rows;
  const longest = Math.max(1, ...rows.map(({ value }) => value));
  return (
    <div className="totals">
      <table className={kind}>
        <caption>{caption}</caption>
        <tbody>
          {shown.map(({ key, label, value }) => (
            <tr key={key}>
              <th scope="row">
                <bdi>{label}</bdi>
                {/* Unlike a background, a drawing is printed. */}
                {kind === "bars" && (
                  <svg aria-hidden="true">
                    <rect width={`${(100 * value) / longest}%`} height="100%" rx="3" />
                  </svg>
                )}
              </th>
              <td>{amount(value, unit)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {shown.length < rows.length && <p className="quiet">{words.zerosLeftOut}</p>}
    </div>
  );
}
