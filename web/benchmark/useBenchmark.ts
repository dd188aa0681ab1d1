import { useEffect, useState } from "react";
import { connect } from "../../client/core.ts";
import { inWorker } from "../device/core.ts";
import type { Figures, Stage } from "./figures.ts";

type Run =
  | { state: "idle" | "stopped" }
  | { state: "running"; voters: number; stage?: Stage }
  | { state: "done"; figures: Figures }
  | { state: "failed"; error: Error };

/** Each run has a worker of its own, which ends with the run, or when the visitor leaves. */
export function useBenchmark(): { run: Run; start: (voters: number) => void; stop: () => void } {
  const [run, setRun] = useState<Run>({ state: "idle" });
  const voters = run.state === "running" ? run.voters : undefined;

  useEffect(() => {
    if (voters === undefined) return;
    const update = (next: Run): void => setRun((last) => (last.state === "running" ? next : last));
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) =>
      "stage" in data && update({ state: "running", voters, stage: data.stage });
    connect<typeof import("./measure.ts")>(inWorker(() => worker))
      .measure(voters)
      .then(
        (figures) => update({ state: "done", figures }),
        (error: Error) => update({ state: "failed", error }),
      );
    return () => worker.terminate();
  }, [voters]);

  return {
    run,
    start: (voters) => setRun({ state: "running", voters }),
    stop: () => setRun({ state: "stopped" }),
  };
}
