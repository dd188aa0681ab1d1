import { loadCore } from "../../cli/device.ts";
import { auditRecord } from "../../client/audit/index.ts";
import { TacitError } from "../../client/errors.ts";
import { verifyTwice } from "../../client/polls/verify-twice.ts";

export const core = loadCore();

/** `valid` or the code of the core's refusal, if both verifiers agree. Otherwise, what each one said. */
export async function verdictOn(record: unknown, receipt?: string) {
  try {
    await verifyTwice(core, auditRecord, record, receipt);
    return "valid";
  } catch (error) {
    if (!(error instanceof TacitError)) throw error;
    return error.code === "verifiers-disagree" ? error.message : error.code;
  }
}
