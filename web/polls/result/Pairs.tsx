import type { ReactNode } from "react";
import { amount } from "../../../client/rules/common.ts";
import type { Totals } from "../../../client/rules/types.ts";
import { result as words } from "../../messages/result.ts";

interface Props {
  totals: Extract<Totals, { kind: "pairs" }>;
  caption: string;
}

/** Columns carry their row's letter, so that ten long names still fit a page. */
export function Pairs({ totals: { options, above }, caption }: Props): ReactNode {
  const letter = (option: number): string => String.fromCharCode("A".charCodeAt(0) + option);
  const prefer = (one: number, other: number): number => above[one]?.[other] ?? 0;
  return (
    <div className="totals">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls sideways, which a keyboard must reach */}
      <div className="sideways" tabIndex={0}>
        <table className="pairs">
          <caption>{caption}</caption>
          <thead>
            <tr>
              <td />
              {options.map((option, column) => (
                <th key={option} scope="col" aria-label={option}>
                  {letter(column)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {options.map((option, row) => (
              <tr key={option}>
                <th scope="row">
                  <b aria-hidden="true">{letter(row)} </b>
                  <bdi>{option}</bdi>
                </th>
                {options.map((other, column) => (
                  <td key={other} className={prefer(row, column) > prefer(column, row) ? "wins" : undefined}>
                    {row === column ? "–" : amount(prefer(row, column))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <p className="quiet">{words.pairsHelp}</p>
    </div>
  );
}
