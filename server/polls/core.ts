import { availableParallelism } from "node:os";
import path from "node:path";
import { Piscina } from "piscina";
import type * as wasm from "#wasm/poll.js";
import { Refused } from "../http/refusal.ts";
import { packageRoot } from "../paths.ts";
import type { Answer, Call } from "./worker.ts";

type Wasm = typeof wasm;

/** Calls the core in a worker thread. Its refusals become `Refused`. */
export type Core = <Name extends keyof Wasm>(
  name: Name,
  ...args: Parameters<Wasm[Name]>
) => Promise<ReturnType<Wasm[Name]>>;

const MAX_THREADS = 8;

/** Refusals of a sound request that came at the wrong moment. */
const CONFLICTS = new Set<wasm.Refusal["code"]>([
  "stale-step",
  "already-voted",
  "stood-aside",
  "deadline-passed",
  "voting-closed",
  "cancelled",
  "not-later",
  "too-early",
  "still-open",
  "no-quorum",
  "already-shared",
  "enough-shares",
  "already-decided",
]);

export function startCore(): { core: Core; stopCore: () => Promise<void> } {
  const threads = Math.min(availableParallelism(), MAX_THREADS);
  const pool = new Piscina<Call, Answer>({
    filename: path.join(packageRoot, "dist/server/polls/worker.js"),
    minThreads: threads,
    maxThreads: threads,
  });
  const core: Core = async (name, ...args) => {
    const answer = await pool.run({ name, args });
    if ("value" in answer) return answer.value as never;
    const { refusal, message } = answer.problem;
    const status = refusal.code === "bad-signature" ? 403 : CONFLICTS.has(refusal.code) ? 409 : 400;
    throw new Refused(status, refusal.code, message, refusal);
  };
  return { core, stopCore: () => pool.destroy() };
}
