import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readSample, VECTORS, type Vector } from "./cheats/vector.ts";
import { verdictOn } from "./verdicts.ts";

describe.for(readdirSync(VECTORS))("both verifiers on %s", (file) => {
  for (const { what, valid, code, record, receipt } of readSample(`tests/vectors/${file}`)
    .vectors as Vector[]) {
    test(what, async () => {
      const json = typeof record === "string" ? readSample(record) : record;
      expect(await verdictOn(json, receipt)).toBe(valid ? "valid" : code);
    });
  }
});
