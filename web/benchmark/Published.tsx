import type { ReactNode } from "react";
import { benchmark as words } from "../messages/benchmark.ts";
import { FigureTable } from "./FigureTable.tsx";
import { totalOf, type VoterTimes } from "./figures.ts";

/** Milliseconds for each voter, from Jarrous and Pinkas, WPES 2013. */
const CANON_MPC = [
  { seats: 5, least: 289, most: 435 },
  { seats: 10, least: 452, most: 998 },
];

export function Published({ voters }: { voters: VoterTimes[] }): ReactNode {
  const totals = voters.map(totalOf);
  return (
    <section className="card stack">
      <h2>{words.published}</h2>
      <p>{words.publishedHelp}</p>
      <FigureTable
        caption={words.publishedCaption}
        columns={[words.voters, words.canon, words.thisDevice]}
        rows={CANON_MPC.map(({ seats, least, most }) => [
          String(seats),
          words.range(least, most),
          seats === voters.length ? words.range(Math.min(...totals), Math.max(...totals)) : words.notTimed,
        ])}
      />
    </section>
  );
}
