import type * as wasm from "#wasm/poll.js";
import type { Caller, Pool } from "../workers/pool.ts";

export type Core = Caller<typeof wasm>;

export const POLL_WORKER = "polls/worker.js";

/** Refusals of a sound request that came at the wrong moment. */
const CONFLICTS: ReadonlySet<string> = new Set<wasm.Refusal["code"]>([
  "stale-step",
  "already-voted",
  "old-ballot",
  "no-more-ballots",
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

export function connectCore(pool: Pool): Core {
  return pool.caller(POLL_WORKER, (code) =>
    code === "bad-signature" ? 403 : CONFLICTS.has(code) ? 409 : 400,
  );
}
