import { mkdirSync, renameSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { scratchFolder } from "../server/testing/databases.ts";
import { matchesLockfile } from "./dependencies.mjs";
import { fingerprint } from "./fingerprint.mjs";

let project: string;
const at = (path: string) => join(project, path);
function write(path: string, text: string): void {
  mkdirSync(dirname(at(path)), { recursive: true });
  writeFileSync(at(path), text);
}

beforeEach(async () => {
  project = await scratchFolder();
});

describe("the fingerprint of a stage", () => {
  test.each<[string, () => void, boolean]>([
    ["an edit", () => write("src/deep/a.ts", "two"), true],
    ["a new file", () => write("src/b.ts", ""), true],
    ["a deletion", () => rmSync(at("src/deep/a.ts")), true],
    ["a new name", () => renameSync(at("src/deep"), at("src/deeper")), true],
    ["a new date", () => utimesSync(at("src/deep/a.ts"), 1, 1), false],
    ["an ignored file", () => write("src/a.test.ts", ""), false],
  ])("after %s", (_, change, differs) => {
    const take = () => fingerprint(project, ["src", "absent"], /\.test\.ts$/);
    write("src/deep/a.ts", "one");
    const before = take();
    change();
    expect(take() !== before).toBe(differs);
  });
});

test("packages count as installed only when each required one has its locked version", () => {
  const packages = {
    "": { version: "0.1.0" },
    "node_modules/needed": { version: "2.0.0" },
    "node_modules/for-another-system": { version: "1.0.0", optional: true },
  };
  write("package-lock.json", JSON.stringify({ packages }));
  expect(matchesLockfile(project)).toBe(false);
  write("node_modules/needed/package.json", '{ "version": "1.0.0" }');
  expect(matchesLockfile(project)).toBe(false);
  write("node_modules/needed/package.json", '{ "version": "2.0.0" }');
  expect(matchesLockfile(project)).toBe(true);
});
