import { expect, test } from "vitest";
import { compareMutations, compareSizeLimit } from "./differential.ts";
import { FORMS } from "./forge/terms.ts";

test("both verifiers agree on mutations of every kind of record", async () => {
  const verdicts: string[] = [];
  for (const form of FORMS) verdicts.push(...(await compareMutations(form, 0, 3, 4)).verdicts);
  expect(verdicts).toContain("valid");
  expect(new Set(verdicts).size).toBeGreaterThan(10);
});

test.for(
  FORMS.filter(({ kind, mode }) => mode === "hidden" && ["pick-one", "median", "pledges"].includes(kind)),
)("both verifiers put the size limit of $kind at the same seat", (form) => compareSizeLimit(form, 0));
