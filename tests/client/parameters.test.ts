import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ristretto255 } from "@noble/curves/ed25519.js";
import { expect, test } from "vitest";
import { loadCore } from "../../cli/device.ts";
import { packageRoot } from "../../server/paths.ts";

test("the public parameters have the group's generator, and every label in the core once", async () => {
  const { generator, labels } = await loadCore().parameters();
  expect(generator).toEqual([...ristretto255.Point.BASE.toBytes()]);

  const folder = join(packageRoot, "wasm/poll/src");
  const files = readdirSync(folder, { recursive: true }).filter(
    (name) => name.endsWith(".rs") && !name.includes("tests"),
  );
  const source = files.map((name) => readFileSync(join(folder, name), "utf8")).join("");
  const declared = Array.from(source.matchAll(/^ +pub const \w+: &str = "(.+)";$/gm), ([, text]) => text);
  expect(labels.toSorted()).toEqual([...new Set(declared)].sort());
  expect(source).not.toMatch(/(Transcript::new|\.transcript)\("/);
});
