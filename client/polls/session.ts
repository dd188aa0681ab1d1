import type { Description, Parts, PollRecord, Progress, Verified } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import type { Device } from "../device.ts";
import { hasCode, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { changeHistory, evidenceIn, type History, readHistory } from "./history.ts";
import { type PollLink, readLink } from "./links.ts";

const NO_PARTS: Parts = { steps: [], notices: [], shares: [] };

/** A poll as this device has verified it. Never changed in place. */
export interface Snapshot {
  verified: Verified;
  parts: Parts;
  /** How many parts that is, with the manifest. */
  length: number;
  progress: Progress;
  history: History;
}

/** One link's view of one poll. Nothing that the server sends is used before the core has verified it. */
export class PollSession {
  #snapshot: Snapshot;
  #listeners = new Set<() => void>();
  #lastSync: Promise<unknown> = Promise.resolve();
  #nextSync?: Promise<Snapshot>;

  private constructor(
    readonly device: Device,
    readonly link: PollLink,
    readonly description: Description,
    /** The seat that the link itself holds. */
    readonly ownSeat: number | undefined,
    snapshot: Snapshot,
  ) {
    this.#snapshot = snapshot;
  }

  /**
   * Downloads and verifies the poll. It changes nothing on the server. `onTerms` is called as soon as the
   * manifest has passed, so that people can read while the steps are verified.
   */
  static async open(
    device: Device,
    linkText: string,
    onTerms?: (description: Description) => void,
  ): Promise<PollSession> {
    const { core, store } = device;
    const link = await readLink(core, linkText);
    const history = await readHistory(store, link.manifestHash);
    const { manifest = "", parts, length } = await call(link, pollRoutes.record, { from: 0 });
    const { description, ...start } = await core.open(manifest, link.manifestHash, NO_PARTS).catch(badRecord);
    onTerms?.(description);
    const { verified, progress } = await core.verify(start.verified, parts).catch(badRecord);
    requireLength(length, 1, parts);
    const snapshot = { verified, parts, length, progress, history };
    const session = new PollSession(
      device,
      link,
      description,
      await core.checkAccess(verified, link.access),
      snapshot,
    );
    await session.#adopt(snapshot);
    return session;
  }

  snapshot = (): Snapshot => this.#snapshot;

  subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  /** Verifies whatever the server had when this was called. Calls made meanwhile share one fetch. */
  sync(): Promise<Snapshot> {
    if (!this.#nextSync) {
      this.#nextSync = this.#lastSync.then(() => {
        this.#nextSync = undefined;
        return this.#catchUp();
      });
      this.#lastSync = this.#nextSync.catch(() => {});
    }
    return this.#nextSync;
  }

  async remember<T>(change: (history: History) => T): Promise<T> {
    const answer = await changeHistory(this.device.store, this.link.manifestHash, change);
    await this.#publish({});
    return answer;
  }

  /** The record, as `tacit verify` reads it. */
  record(): Promise<PollRecord> {
    return this.device.core.makeRecord(this.#snapshot.verified, this.#snapshot.parts);
  }

  async #catchUp(): Promise<Snapshot> {
    const known = this.#snapshot;
    // Read before the fetch: a receipt that arrives later may rightly be missing from the answer.
    const history = await readHistory(this.device.store, this.link.manifestHash);
    const { parts, length } = await call(this.link, pollRoutes.record, { from: known.length });
    if (length < known.length) throw new TacitError("fork", "the server's record is shorter than it was");
    requireLength(length, known.length, parts);
    if (length === known.length) return this.#adopt({ ...known, history });
    const advanced = await this.device.core.verify(known.verified, parts).catch(badRecord);
    return this.#adopt({ ...advanced, parts: joined(known.parts, parts), length, history });
  }

  async #adopt({ history, ...fetched }: Snapshot): Promise<Snapshot> {
    const { core, store } = this.device;
    await core.checkEvidence(fetched.verified, evidenceIn(history));
    if (fetched.parts.freeze && !history.freeze) {
      await changeHistory(store, this.link.manifestHash, (stored) => {
        stored.freeze ??= fetched.parts.freeze;
      });
    }
    return this.#publish(fetched);
  }

  async #publish(change: Partial<Snapshot>): Promise<Snapshot> {
    const history = await readHistory(this.device.store, this.link.manifestHash);
    this.#snapshot = { ...this.#snapshot, ...change, history };
    for (const listener of this.#listeners) listener();
    return this.#snapshot;
  }
}

/** The length decides what is asked for next, so a wrong one would skip parts for good. */
function requireLength(
  stated: number,
  before: number,
  { steps, notices, freeze, shares, result }: Parts,
): void {
  const added = [steps, notices, freeze ?? [], shares, result ?? []].flat().length;
  if (stated !== before + added) throw new TacitError("bad-answer", "the server miscounts its record");
}

function joined(earlier: Parts, later: Parts): Parts {
  return {
    steps: [...earlier.steps, ...later.steps],
    notices: [...earlier.notices, ...later.notices],
    freeze: earlier.freeze ?? later.freeze,
    shares: [...earlier.shares, ...later.shares],
    result: earlier.result ?? later.result,
  };
}

/** A second vote inside a record is the server's fault, and must not read as the voter's own mistake. */
function badRecord(error: unknown): never {
  if (!(error instanceof TacitError) || hasCode(error, "other-manifest", "no-webassembly", "offline"))
    throw error;
  throw new TacitError(
    "bad-record",
    `the server's record does not verify: ${error.message}`,
    "device",
    error.details,
  );
}
