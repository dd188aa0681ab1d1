import type { Evidence, Vote } from "#wasm/poll.js";
import { TacitError } from "../errors.ts";
import type { Store } from "../store.ts";

/** What this device did and saw in one poll. It holds no seat's secret. */
export interface History {
  version: 1;
  /** The poll was made here, so this device would know if it had been closed from here. */
  createdHere?: true;
  seats: Record<number, SeatHistory>;
  /** Notices that the server accepted from this device. */
  notices: string[];
  freeze?: string;
  /** The one head for which this device gives a closer's share. */
  closedHead?: string;
}

export interface SeatHistory {
  /** Kept only until the receipt arrives. Once `vote` is set, the choices can no longer change. */
  pending?: Pending;
  receipt?: string;
  /** In a counted poll, which of the seat's ballots the receipt is for, from 1. */
  number?: number;
}

export interface Pending {
  choices: number[];
  vote?: Vote;
  /** In a counted poll, the number that the ballot has, or would have had when the choices were made. */
  number?: number;
}

const keyOf = (manifestHash: string): string => `poll-${manifestHash}`;

function orEmpty(history: History | undefined): History {
  if (history && history.version !== 1) {
    throw new TacitError("unknown-version", "this device's history of the poll was saved by a newer Tacit");
  }
  return history ?? { version: 1, seats: {}, notices: [] };
}

export async function readHistory(store: Store, manifestHash: string): Promise<History> {
  return orEmpty(await store.get<History>(keyOf(manifestHash)));
}

/** `change` edits the history in place. What it returns is passed on once the history is stored. */
export async function changeHistory<T>(
  store: Store,
  manifestHash: string,
  change: (history: History) => T,
): Promise<T> {
  let answer: T | undefined;
  await store.update<History>(keyOf(manifestHash), (stored) => {
    const history = orEmpty(stored);
    answer = change(history);
    return history;
  });
  return answer as T;
}

export function evidenceIn({ seats, notices, freeze }: History): Evidence {
  return { receipts: Object.values(seats).flatMap((seat) => seat.receipt ?? []), notices, freeze };
}
