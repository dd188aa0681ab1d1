// A second verifier of poll records. It is written from docs/ alone, and must import nothing else of Tacit's.
import { base32nopad } from "@scure/base";
import { Batch } from "./batch.ts";
import { checkClosing } from "./closing.ts";
import { checkBallots } from "./counted/chain.ts";
import { checkSteps } from "./hidden/chain.ts";
import { item } from "./lists.ts";
import { checkManifest } from "./manifest.ts";
import { checkNotices } from "./notices.ts";
import { type State, stateOf } from "./poll.ts";
import { checkReceipt } from "./receipt.ts";
import { checkSummary, readRecordFile } from "./record-file.ts";
import { Refusal } from "./refusal.ts";
import type { Outcome } from "./rules/rule.ts";

export interface AuditOptions {
  /** A receipt of either kind, whose vote the record must hold. */
  receipt?: string;
  /** Counts the votes, and one more for all the rest. */
  onProgress?: (done: number, total: number) => void;
}

export interface Accepted {
  valid: true;
  fingerprint: string;
  head: string;
  state: State;
  turnout: number;
  outcomes: Outcome[] | null;
  totals?: number[][];
  checked: { what: string; count: number }[];
}

export type Audit = Accepted | { valid: false; place?: string; reason: string };

export function auditRecord(json: unknown, options: AuditOptions = {}): Audit {
  try {
    return audit(new Batch(), json, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { valid: false, ...(error.place && { place: error.place }), reason: error.message };
  }
}

function audit(batch: Batch, json: unknown, { receipt, onProgress }: AuditOptions): Accepted {
  const file = readRecordFile(json);
  const total = file.steps.length + 1;
  let accepted: Accepted;
  try {
    const manifest = batch.part("manifest", () => checkManifest(batch, file.manifest));
    const checkVotes = manifest.mode === "hidden" ? checkSteps : checkBallots;
    const votes = checkVotes(batch, manifest, file.steps, (done) => onProgress?.(done, total));
    const voted = { batch, manifest, votes, head: item(votes.heads, file.steps.length) };
    const poll = { ...voted, notices: checkNotices(voted, file.notices) };
    const decision = checkClosing(poll, file);
    const summary = {
      state: stateOf(poll, file.freeze !== null, decision !== undefined),
      turnout: votes.voters.size,
      outcomes: null,
      ...decision,
    };
    checkSummary(file.summary, { title: manifest.title, ...summary });
    if (receipt !== undefined) batch.part("receipt", () => checkReceipt(poll, receipt));
    accepted = {
      valid: true,
      fingerprint: asText(manifest.hash),
      head: asText(poll.head),
      ...summary,
      checked: Array.from(batch.counts, ([what, count]) => ({ what, count })),
    };
  } finally {
    // After a refusal too: a false equation came before it, and is the likelier cause.
    batch.settle();
  }
  onProgress?.(total, total);
  return accepted;
}

const asText = (hash: Uint8Array): string => base32nopad.encode(hash).toLowerCase();
