import type { Overview } from "#wasm/poll.js";
import { loadPoll } from "../polls/storage.ts";
import type { Services } from "../services.ts";

const MOST_KEPT = 16;
/** So that a deleted poll does not linger in memory. */
const KEPT_MS = 60_000;

export interface PollInState {
  poll: string;
  /** It holds the manifest's hash, which tells a poll from a deleted one that had its id. */
  observerFragment: string;
  state: string;
}

/**
 * Spares the letters of one mailing from each decoding the manifest. An overview holds no secret. Its terms never
 * change, but its `progress` can be relied on only once the poll has ended.
 */
export class Overviews {
  readonly #kept = new Map<string, Promise<Overview>>();

  constructor(private readonly services: Pick<Services, "db" | "core">) {}

  of({ poll, observerFragment, state }: PollInState): Promise<Overview> {
    const key = `${poll} ${observerFragment} ${state}`;
    const kept = this.#kept.get(key);
    if (kept) return kept;

    const { db, core } = this.services;
    const loading = loadPoll(db, poll).then(({ verified }) => core("overview", verified));
    const forget = (): boolean => this.#kept.delete(key);
    loading.then(() => setTimeout(forget, KEPT_MS).unref(), forget);
    const [oldest] = this.#kept.keys();
    if (oldest && this.#kept.size >= MOST_KEPT) this.#kept.delete(oldest);
    this.#kept.set(key, loading);
    return loading;
  }
}
