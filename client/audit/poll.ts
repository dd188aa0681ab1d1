import type { Batch } from "./batch.ts";
import type { Entry } from "./lanes.ts";
import type { Manifest } from "./manifest.ts";
import type { Reader } from "./reader.ts";
import type { Outcome } from "./rules/rule.ts";

export type State = "open" | "closing" | "decided" | "no-quorum" | "cancelled";

export interface Decision {
  outcomes: Outcome[];
  totals?: number[][];
}

/** What checking the steps or the ballots leaves for the rest of the record. */
export interface Votes {
  /** The manifest hash, then the head after each step or ballot. */
  heads: Uint8Array[];
  voters: Set<number>;
  /** What may be decrypted: the neutral entries, or the sums. */
  entries: Entry[];
  /** Reads what an opening states, and gives the multiple of `G` that each entry must then hold. */
  readOpening(reader: Reader): Decision & { plaintexts: bigint[] };
}

/** What the notices have changed. */
export interface Notices {
  hash: Uint8Array;
  aside: Set<number>;
  deadline: number | undefined;
  /** The cancellation's part hash. */
  cancel: Uint8Array | undefined;
}

/** A poll whose votes have been read. */
export interface Voted {
  batch: Batch;
  manifest: Manifest;
  votes: Votes;
  head: Uint8Array;
}

export interface Poll extends Voted {
  notices: Notices;
}

export const isOnMainLane = ({ manifest, votes }: Voted): boolean =>
  manifest.mainLane && votes.voters.size === manifest.seats.length;

export const hasQuorum = ({ manifest, votes }: Voted): boolean => votes.voters.size >= manifest.quorum;

export function stateOf(poll: Poll, isFrozen: boolean, isOpened: boolean): State {
  if (poll.notices.cancel) return "cancelled";
  if (isOpened) return "decided";
  if (isFrozen && !hasQuorum(poll)) return "no-quorum";
  return isFrozen || isOnMainLane(poll) ? "closing" : "open";
}
