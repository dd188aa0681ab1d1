import { expect, test } from "vitest";
import type { Rule } from "#wasm/poll.js";
import { auditRecord } from "../../client/audit/index.ts";
import { item, times } from "../../client/audit/lists.ts";
import { flipped } from "../support/bytes.ts";
import { countedPoll } from "./cheats/ballots.ts";
import { Dice } from "./forge/dice.ts";
import { asking, labels } from "./forge/terms.ts";
import { verdictOn } from "./verdicts.ts";

test("ballots that fill more than one chunk are accepted, and a false one ends the check at its chunk", async () => {
  // Each ballot has about 5,400 terms, so the first chunk is six ballots.
  const rule: Rule = { kind: "score", options: labels(100), most: 100, winners: 1 };
  const poll = countedPoll(new Dice("chunks"), asking(...times(6, () => rule)));
  for (const seat of [0, 1, 0, 1, 0, 1, 0]) poll.voteAtRandom(seat);
  const { record } = poll;
  expect(await verdictOn(record)).toBe("valid");

  const seen: number[] = [];
  const steps = record.steps.with(1, flipped(item(record.steps, 1), -32));
  const audit = auditRecord({ ...record, steps }, { onProgress: (done) => seen.push(done) });
  expect(audit).toEqual({ valid: false, place: "ballot 2", reason: "the proof does not hold" });
  expect(seen.at(-1)).toBe(6);
});
