import type { Command } from "commander";
import { TacitError } from "../client/errors.ts";
import { verifyRecord } from "../client/polls/record-file.ts";
import { loadCore } from "./device.ts";
import { type GlobalOptions, readJson, report } from "./io.ts";
import { resultLines, resultOf } from "./poll/result.ts";

/** Above the record of the largest counted poll, and below the longest string that Node can hold. */
const MAX_RECORD_MEGABYTES = 500;

export function addVerifyCommand(program: Command): void {
  program
    .command("verify")
    .description("check a poll's record, with no network")
    .argument("<record>", "a file from `tacit poll export` or the page")
    .action(async (file: string, _options, command: Command) => {
      try {
        const { description, progress, manifestHash } = await verifyRecord(
          loadCore(),
          await readJson(file, MAX_RECORD_MEGABYTES),
        );
        report(
          command,
          {
            valid: true,
            ...resultOf(description.terms, progress),
            fingerprint: manifestHash,
            recordFingerprint: progress.head,
          },
          [
            "The record is valid.",
            ...resultLines(description.terms, progress),
            `Fingerprint: ${manifestHash}`,
            `Record fingerprint: ${progress.head}`,
          ],
        );
      } catch (error) {
        if (error instanceof TacitError && command.optsWithGlobals<GlobalOptions>().json) {
          report(
            command,
            { valid: false, outcomes: null, error: { code: error.code, message: error.message } },
            [],
          );
        }
        throw error;
      }
    });
}
