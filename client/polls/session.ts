import type { Description, Parts, PollRecord, Progress, Verified } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import type { Device } from "../device.ts";
import { hasCode, TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { ballotChunks } from "./ballots.ts";
import { changeHistory, evidenceIn, type History, readHistory } from "./history.ts";
import { type PollLink, readLink } from "./links.ts";

const NO_PARTS: Parts = { steps: [], notices: [], shares: [] };

/** Up to this many stubs cost less than the request that would fetch them later. */
const FEW_PARTS = 200;

/** A poll as this device has verified it. Never changed in place. */
export interface Snapshot {
  verified: Verified;
  parts: Parts;
  /** How many parts that is, with the manifest. */
  length: number;
  progress: Progress;
  history: History;
  /** Only the manifest of this counted poll was fetched, so `progress` shows no votes until the next `sync`. */
  isSkipped?: boolean;
}

/** One link's view of one poll. Nothing that the server sends is used before the core has verified it. */
export class PollSession {
  #snapshot: Snapshot;
  #listeners = new Set<() => void>();
  #lastTask: Promise<unknown> = Promise.resolve();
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
   * manifest has passed, so that people can read while the steps are verified. With `toVote`, a device that is new to a
   * large counted poll fetches only its manifest.
   */
  static async open(
    device: Device,
    linkText: string,
    onTerms?: (description: Description) => void,
    { toVote = false } = {},
  ): Promise<PollSession> {
    const { core, store } = device;
    const link = await readLink(core, linkText);
    const history = await readHistory(store, link.manifestHash);
    const isNew = Object.keys(history.seats).length + history.notices.length === 0 && !history.freeze;
    const skipping = toVote && isNew && { skipOver: FEW_PARTS };
    const {
      manifest = "",
      parts,
      length,
      ...answer
    } = await call(link, pollRoutes.record, { from: 0, ...skipping });
    const { description, ...start } = await core.open(manifest, link.manifestHash, NO_PARTS).catch(badRecord);
    onTerms?.(description);
    const { verified, progress } = await core.verify(start.verified, parts).catch(badRecord);
    requireLength(length, 1, parts);
    const isSkipped = Boolean(skipping && progress.count && answer.isSkipped);
    const snapshot = { verified, parts, length, progress, history, isSkipped };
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
    this.#nextSync ??= this.#inTurn(() => {
      this.#nextSync = undefined;
      return this.#catchUp();
    });
    return this.#nextSync;
  }

  /** In a counted poll, checks the ballot behind every stub. `progress.count.checked` follows the work. */
  checkBallots(): Promise<Snapshot> {
    return this.#inTurn(async () => {
      const { checked = 0, ballots = 0 } = this.#snapshot.progress.count ?? {};
      for await (const chunk of ballotChunks(this.link, checked, ballots)) {
        await this.#publish(
          await this.device.core.checkBallots(this.#snapshot.verified, chunk).catch(badRecord),
        );
      }
      return this.#snapshot;
    });
  }

  async remember<T>(change: (history: History) => T): Promise<T> {
    const answer = await changeHistory(this.device.store, this.link.manifestHash, change);
    await this.#publish({});
    return answer;
  }

  /** The record, as `tacit verify` reads it. `onFetched` is told how many ballots have arrived. */
  async record(onFetched?: (ballots: number) => void): Promise<PollRecord> {
    const { core } = this.device;
    const { verified, parts, progress } = this.#snapshot.isSkipped ? await this.sync() : this.#snapshot;
    const record = await core.makeRecord(verified, parts);
    if (!progress.count) return record;
    const chunks: string[][] = [];
    for await (const chunk of ballotChunks(this.link, 0, progress.count.ballots)) {
      chunks.push(chunk);
      onFetched?.(chunks.reduce((all, { length }) => all + length, 0));
    }
    record.steps = chunks.flat();
    if ((await core.verifyRecord(record).catch(badRecord)).progress.head === progress.head) return record;
    throw new TacitError("fork", "the server's ballots are not those that it listed");
  }

  /** Each task builds on the snapshot that the one before it left. */
  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#lastTask.then(task);
    this.#lastTask = result.catch(() => {});
    return result;
  }

  async #catchUp(): Promise<Snapshot> {
    const known = this.#snapshot;
    // Read before the fetch: a receipt that arrives later may rightly be missing from the answer.
    const history = await readHistory(this.device.store, this.link.manifestHash);
    const { parts, length } = await call(this.link, pollRoutes.record, { from: known.length });
    if (length < known.length) throw new TacitError("fork", "the server's record is shorter than it was");
    requireLength(length, known.length, parts);
    if (length === known.length) return this.#adopt({ ...known, history, isSkipped: false });
    const advanced = await this.device.core.verify(known.verified, parts).catch(badRecord);
    return this.#adopt({ ...advanced, parts: joined(known.parts, parts), length, history, isSkipped: false });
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
export function badRecord(error: unknown): never {
  if (!(error instanceof TacitError) || hasCode(error, "other-manifest", "no-webassembly", "offline"))
    throw error;
  throw new TacitError(
    "bad-record",
    `the server's record does not verify: ${error.message}`,
    "device",
    error.details,
  );
}
