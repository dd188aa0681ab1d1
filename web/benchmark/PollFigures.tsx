import type { ReactNode } from "react";
import { benchmark as words } from "../messages/benchmark.ts";
import { FigureTable } from "./FigureTable.tsx";
import { PHASES, totalOf, type VoterTimes } from "./figures.ts";
import { Plot } from "./Plot.tsx";

const MOST_ROWS_UNFOLDED = 10;

export function PollFigures({ voters }: { voters: VoterTimes[] }): ReactNode {
  const audited = voters.flatMap(({ position, verifying, javascript }) =>
    javascript === undefined ? [] : [{ position, verifying, javascript }],
  );
  return (
    <section className="card stack">
      <h2>{words.poll(voters.length)}</h2>
      <Plot title={words.phasesPlot} voters={voters} phases={PHASES} />
      <p className="quiet">{words.phasesHelp}</p>
      <Plot title={words.verifiersPlot} voters={voters} phases={["verifying"]} withJavaScript />
      <p className="quiet">
        {words.verifiersHelp}{" "}
        {audited.length < voters.length && words.fewPositions(audited.map(({ position }) => position))}
      </p>
      <details open={voters.length <= MOST_ROWS_UNFOLDED}>
        <summary>{words.numbers}</summary>
        <div className="stack">
          <FigureTable
            caption={words.pollCaption}
            columns={[words.voter, ...PHASES.map((phase) => words.series[phase]), words.total]}
            rows={voters.map((voter) => [
              String(voter.position),
              ...PHASES.map((phase) => words.number(voter[phase])),
              words.number(totalOf(voter)),
            ])}
          />
          <FigureTable
            caption={words.verifiersCaption}
            columns={[words.voter, words.wasm, words.javascript, words.ratio]}
            rows={audited.map(({ position, verifying, javascript }) => [
              String(position),
              words.number(verifying),
              words.number(javascript),
              words.times(javascript / verifying),
            ])}
          />
        </div>
      </details>
      <p className="quiet">{words.pollMethod}</p>
    </section>
  );
}
