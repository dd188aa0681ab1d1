import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { type Accepted, auditRecord } from "../../client/audit/index.ts";
import { verifyTwice } from "../../client/polls/verify-twice.ts";
import { packageRoot } from "../../server/paths.ts";
import { flipped } from "../support/bytes.ts";
import { Shell } from "../support/command.ts";
import { readSample } from "./cheats/vector.ts";
import { Dice } from "./forge/dice.ts";
import { forgeManifest } from "./forge/manifest.ts";
import { termsOf } from "./forge/terms.ts";
import { core, verdictOn } from "./verdicts.ts";

const record = readSample("wasm/poll/samples/record-main-lane-v1.json");
const honest = auditRecord(record) as Accepted;

test.for([
  { fingerprint: "other" },
  { head: "other" },
  { state: "open" as const },
  { turnout: 2 },
  { outcomes: ["failed"] },
  { totals: [[1]] },
])("a second verifier that finds %j is a disagreement, with both answers", async (difference) => {
  const error = await verifyTwice(core, async () => ({ ...honest, ...difference }), record).catch(
    (thrown) => thrown,
  );
  const stated = JSON.stringify(difference).slice(1, -1);
  expect(error.code).toBe("verifiers-disagree");
  expect(error.details.audit).toContain(stated);
  expect(error.details.core).not.toContain(stated);
  expect(error.message).toContain(`${error.details.core}\nthe second verifier: ${error.details.audit}`);
});

test("a refusal by only one verifier is a disagreement, whichever it is", async () => {
  await expect(
    verifyTwice(core, () => ({ valid: false, place: "step 2", reason: "no" }), record),
  ).rejects.toMatchObject({
    code: "verifiers-disagree",
    details: { core: expect.stringMatching(/^valid/), audit: "not valid (step 2: no)" },
  });
  await expect(verifyTwice(core, () => honest, { ...record, turnout: 2 })).rejects.toMatchObject({
    code: "verifiers-disagree",
    details: { core: expect.stringMatching(/^not valid .*turnout/), audit: expect.stringMatching(/^valid/) },
  });
});

test("the second verifier names the step with the false proof, not the next one whose link it breaks", () => {
  const steps = record.steps.with(1, flipped(record.steps[1], -20));
  expect(auditRecord({ ...record, steps })).toEqual({
    valid: false,
    place: "step 2",
    reason: "the proof does not hold",
  });
});

test("both refuse half a surrogate pair in place of a replacement character", async () => {
  const { record } = forgeManifest(new Dice("surrogate"), termsOf({ title: "\ufffd" }));
  expect(await verdictOn(record)).toBe("valid");
  expect(await verdictOn({ ...record, title: "\ud800" })).toBe("bad-file");
});

test("it reports its progress, and finishes only with the last check", () => {
  const seen: string[] = [];
  auditRecord(record, { onProgress: (done, total) => seen.push(`${done}/${total}`) });
  expect(seen).toEqual(["1/4", "2/4", "3/4", "4/4"]);
});

test.for([null, 7, "text", [[]], {}, { ...record, steps: [7] }, { ...record, manifest: "" }])(
  "it refuses what is no record: %#",
  (json) => {
    expect(auditRecord(json).valid).toBe(false);
  },
);

test("it imports nothing but its own files, noble and scure", () => {
  const folder = join(packageRoot, "client/audit");
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".ts"),
  );
  const imported = files.flatMap((name) =>
    Array.from(
      readFileSync(join(folder, name), "utf8").matchAll(/(?:from |import\(?\s?)"(.+?)"/g),
      ([, path = ""]) => (path.startsWith(".") ? join(folder, dirname(name), path) : path),
    ),
  );
  expect(imported).toContain("@noble/curves/ed25519.js");
  expect(imported.filter((path) => !path.startsWith(folder) && !/^@(noble|scure)\//.test(path))).toEqual([]);
});

test("the command checks a saved receipt, and lists what was checked", async () => {
  const shell = await Shell.open();
  const receipt = await shell.write(
    "receipt.txt",
    `${readSample("wasm/poll/samples/receipts-v1.json")[0]}\n`,
  );
  const verify = (name: string) =>
    shell.run("verify", join(packageRoot, `wasm/poll/samples/record-${name}-v1.json`), "--receipt", receipt);
  const [own, other] = await Promise.all([verify("closers"), verify("main-lane")]);
  expect(own).toMatchObject({ status: 0, stderr: "", stdout: expect.stringContaining("It holds the vote") });
  expect(own.stdout).toContain("11  proofs of possession");
  expect(other).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining("signature") });
});
