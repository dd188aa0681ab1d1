import type { Draft, DrawnMotion } from "#wasm/poll.js";
import { TacitError } from "../errors.ts";
import type { Store } from "../store.ts";

/** What this device remembers of one meeting. It holds no secret. */
export interface Memory {
  version: 1;
  /** The longest log that it has verified. */
  seen?: { entries: number; head: string };
  /** The chair's entry that has left this device. It stands until the verified log has passed its position. */
  signed?: SignedEntry;
  /** A motion that the chair has signed here and that is not yet known to be in the log. */
  unfinished?: UnfinishedMotion;
}

export interface SignedEntry {
  /** Where in the log it belongs. */
  position: number;
  entry: string;
}

export interface UnfinishedMotion extends DrawnMotion, SignedEntry {
  poll: string;
  draft: Draft;
}

const keyOf = (charterHash: string): string => `meeting-${charterHash}`;

function orEmpty(memory: Memory | undefined): Memory {
  if (memory && memory.version !== 1) {
    throw new TacitError("unknown-version", "this device's memory of the meeting was saved by a newer Tacit");
  }
  return memory ?? { version: 1 };
}

export async function readMemory(store: Store, charterHash: string): Promise<Memory> {
  return orEmpty(await store.get<Memory>(keyOf(charterHash)));
}

/** `change` edits the memory in place. */
export function changeMemory(
  store: Store,
  charterHash: string,
  change: (memory: Memory) => void,
): Promise<void> {
  return store.update<Memory>(keyOf(charterHash), (stored) => {
    const memory = orEmpty(stored);
    change(memory);
    return memory;
  });
}
