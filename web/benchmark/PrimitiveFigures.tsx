import type { ReactNode } from "react";
import { benchmark as words } from "../messages/benchmark.ts";
import { FigureTable } from "./FigureTable.tsx";
import { MULTI_SCALAR_POINTS, type PrimitiveTimes } from "./figures.ts";

export function PrimitiveFigures({ primitives }: { primitives: PrimitiveTimes[] }): ReactNode {
  return (
    <section className="card stack">
      <h2>{words.primitives}</h2>
      <FigureTable
        caption={words.primitivesCaption}
        columns={[words.operation, words.wasm, words.javascript, words.ratio]}
        rows={primitives.map(({ name, wasm, javascript }) => [
          words.primitiveNames[name],
          words.number(wasm * 1000),
          words.number(javascript * 1000),
          words.times(javascript / wasm),
        ])}
      />
      <p className="quiet">{words.primitivesMethod(MULTI_SCALAR_POINTS)}</p>
    </section>
  );
}
