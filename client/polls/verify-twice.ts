import type { Opened } from "#wasm/poll.js";
import type { Accepted, Audit } from "../audit/index.ts";
import type { Core } from "../core.ts";
import { TacitError } from "../errors.ts";
import { verifyRecord } from "./record-file.ts";

/** `auditRecord`, wherever it runs. */
export type Auditor = (json: unknown, options: { receipt?: string }) => Audit | Promise<Audit>;

export interface VerifiedTwice extends Opened {
  checked: Accepted["checked"];
}

type Findings = Omit<Accepted, "checked">;

/**
 * Verifies a parsed record file, and perhaps a receipt against it, with the core and with the second verifier.
 * If both refuse, it throws the core's refusal; if they differ in any way, `verifiers-disagree`.
 */
export async function verifyTwice(
  core: Core,
  auditor: Auditor,
  json: unknown,
  receipt?: string,
): Promise<VerifiedTwice> {
  const [opened, audit] = await Promise.all([
    verifyByCore(core, json, receipt).catch((error: unknown) => {
      if (error instanceof TacitError) return error;
      throw error;
    }),
    // Started second, so that a core in a worker is already busy if the audit runs on this thread.
    Promise.resolve().then(() => auditor(json, { receipt })),
  ]);
  if (opened instanceof TacitError) {
    throw audit.valid ? disagreement(`not valid (${opened.message})`, inWords(audit)) : opened;
  }
  const byCore = inWords(findingsOf(opened));
  if (!audit.valid) {
    throw disagreement(byCore, `not valid (${audit.place ? `${audit.place}: ` : ""}${audit.reason})`);
  }
  if (byCore !== inWords(audit)) throw disagreement(byCore, inWords(audit));
  return { ...opened, checked: audit.checked };
}

async function verifyByCore(core: Core, json: unknown, receipt?: string): Promise<Opened> {
  const opened = await verifyRecord(core, json);
  if (receipt !== undefined) await core.checkEvidence(opened.verified, { receipts: [receipt], notices: [] });
  return opened;
}

const findingsOf = ({ manifestHash, progress }: Opened): Findings => ({
  valid: true,
  fingerprint: manifestHash,
  head: progress.head,
  state: progress.state,
  turnout: progress.voters.length,
  outcomes: progress.outcomes ?? null,
  totals: progress.count?.totals ?? undefined,
});

/** Everything that is compared, in one order. */
const inWords = ({ fingerprint, head, state, turnout, outcomes, totals }: Findings): string =>
  `valid ${JSON.stringify({ fingerprint, head, state, turnout, outcomes, totals })}`;

const disagreement = (core: string, audit: string): TacitError =>
  new TacitError(
    "verifiers-disagree",
    `THE TWO VERIFIERS DISAGREE, so do not rely on this record; keep it and report the fault\nthe core: ${core}\nthe second verifier: ${audit}`,
    "device",
    { core, audit },
  );
