import type { Audit } from "../../client/audit/index.ts";
import { connectCore } from "../../client/core.ts";
import { hasCode, TacitError } from "../../client/errors.ts";
import { type VerifiedTwice, verifyTwice } from "../../client/polls/verify-twice.ts";
import { inWorker } from "../device/core.ts";

export type Verdict =
  | { kind: "accepted"; poll: VerifiedTwice }
  | { kind: "bad-record" | "bad-receipt"; error: TacitError }
  | { kind: "disputed"; core: string; audit: string };

export interface Watcher {
  signal: AbortSignal;
  onCoreDone: () => void;
  onAuditProgress: (percent: number) => void;
}

/** Runs both verifiers in workers of their own, which end with the work. It throws if either cannot run. */
export async function judge(json: unknown, receipt: string | undefined, watcher: Watcher): Promise<Verdict> {
  const workers: Worker[] = [];
  function stop(): void {
    for (const worker of workers) worker.terminate();
  }
  function own(worker: Worker): Worker {
    workers.push(worker);
    worker.onmessage = ({ data }) => "percent" in data && watcher.onAuditProgress(data.percent);
    return worker;
  }
  watcher.signal.addEventListener("abort", stop);
  const callCore = inWorker(() =>
    own(new Worker(new URL("../device/worker.ts", import.meta.url), { type: "module" })),
  );
  const callAudit = inWorker(() =>
    own(new Worker(new URL("./audit-worker.ts", import.meta.url), { type: "module" })),
  );

  let coreTookRecord = false;
  const core = connectCore(async (name, args) => {
    const answer = await callCore(name, args);
    if (name === "verifyRecord") {
      coreTookRecord = true;
      watcher.onCoreDone();
    }
    return answer;
  });
  const auditor = async (): Promise<Audit> => (await callAudit("auditRecord", [json, receipt])) as Audit;

  try {
    // First, so that a core that fails to load is not taken for one that refuses the record.
    await core.parameters();
    return { kind: "accepted", poll: await verifyTwice(core, auditor, json, receipt) };
  } catch (error) {
    if (!(error instanceof TacitError) || hasCode(error, "offline", "no-webassembly")) throw error;
    if (error.code !== "verifiers-disagree")
      return { kind: coreTookRecord ? "bad-receipt" : "bad-record", error };
    return { kind: "disputed", core: String(error.details.core), audit: String(error.details.audit) };
  } finally {
    stop();
  }
}
