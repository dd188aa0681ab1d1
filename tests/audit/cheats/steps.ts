import { bytesToNumberLE, numberToBytesLE } from "@noble/curves/utils.js";
import type { Terms } from "#wasm/poll.js";
import { ORDER, Point } from "../../../client/audit/group.ts";
import { item } from "../../../client/audit/lists.ts";
import { bytesOf } from "../../support/bytes.ts";
import type { Dice } from "../forge/dice.ts";
import { asText, join } from "../forge/encode.ts";
import { HiddenPoll, type StepCheat } from "../forge/hidden.ts";
import { asking, closersOf, termsOf } from "../forge/terms.ts";
import type { Recipes } from "./vector.ts";

const ALL_LANES = { mainLane: true, closers: closersOf(3), threshold: 2 };

/** The cheat comes second, so that the old table has randomness in it. */
const second =
  (cheat: StepCheat, changes: Partial<Terms> = {}) =>
  (dice: Dice) =>
    new HiddenPoll(dice, termsOf(changes)).vote(0, [1]).vote(1, [0], cheat);

const first = (cheat: StepCheat) => (dice: Dice) => new HiddenPoll(dice, termsOf()).vote(0, [0], cheat);

/** Adds `G` to one point of the first entry. */
export const shifted =
  (index: number, by = 1n) =>
  (entries: bigint[][]) => {
    item(entries, 0)[index] = item(item(entries, 0), index) + by;
  };

/** Writes the last 32 bytes as another number that stands for the same. */
export const withLast = (bytes: Uint8Array, alias: (number: bigint) => bigint) =>
  join(bytes.subarray(0, -32), numberToBytesLE(alias(bytesToNumberLE(bytes.subarray(-32))), 32));

export const steps: Recipes = {
  "a step with a bad first point": ["bad-proof", second({ table: shifted(0) })],
  "a step with a bad main lane": ["bad-proof", second({ table: shifted(1) }, { mainLane: true })],
  "a step with a bad closing lane": ["bad-proof", second({ table: shifted(2) }, { mainLane: true })],
  "a step with a bad filler lane": ["bad-proof", second({ table: shifted(3) }, ALL_LANES)],
  "a step whose errors in two lanes cancel": [
    "bad-proof",
    second(
      { table: (entries) => [shifted(1), shifted(2, -1n)].map((shift) => shift(entries)) },
      { mainLane: true },
    ),
  ],
  "a step with a wrong source entry": [
    "bad-proof",
    first({ sources: (honest) => honest.with(0, 1 - item(honest, 0)) }),
  ],
  "a step whose challenges do not add up": ["bad-proof", first({ simulated: true })],
  "a step by someone without the seat's secret": ["bad-proof", first({ secret: 5n })],
  "a step on another head": ["foreign-step", first({ previous: new Uint8Array(32) })],
  "a seat that votes twice": [
    "already-voted",
    (dice) => new HiddenPoll(dice, termsOf(asking({ kind: "no-objection" }))).vote(0, [0]).vote(0, [1]),
  ],
  "a step with a point in its negative encoding": [
    "bad-point",
    first({ tableBytes: (bytes) => withLast(bytes, (s) => Point.Fp.ORDER - s) }),
  ],
  "a step with a point whose top bit is set": [
    "bad-point",
    first({ tableBytes: (bytes) => withLast(bytes, (s) => s + 2n ** 255n) }),
  ],
  "a step with a scalar above the order": [
    "malformed",
    (dice) => {
      const { record } = first({})(dice);
      return {
        record: {
          ...record,
          steps: record.steps.map((step) => asText(withLast(bytesOf(step), (z) => z + ORDER))),
        },
      };
    },
  ],
};
