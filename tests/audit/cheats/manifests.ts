import { ED25519_TORSION_SUBGROUP, ed25519 } from "@noble/curves/ed25519.js";
import type { Rule, Terms } from "#wasm/poll.js";
import { item } from "../../../client/audit/lists.ts";
import type { Dice } from "../forge/dice.ts";
import { forgeManifest, type Holders, type Member, newMember } from "../forge/manifest.ts";
import { asking, closersOf, days, labels, MAJORITY, seatsOf, termsOf } from "../forge/terms.ts";
import type { Recipes } from "./vector.ts";

const terms = (changes: Partial<Terms>) => (dice: Dice) => forgeManifest(dice, termsOf(changes));
const hidden = (rule: Rule) => terms(asking(rule));
const counted = (rule: Rule) => terms({ mode: "counted", ...asking(rule) });
const named = (...names: string[]) => terms({ seats: seatsOf(2, (index) => ({ name: item(names, index) })) });

const keys = (edit: (holders: Holders, dice: Dice) => void, changes?: Partial<Terms>) => (dice: Dice) =>
  forgeManifest(dice, termsOf(changes), { holders: (holders) => edit(holders, dice) });

/** Two member seats, the second changed with the first in view. */
const members = (change: (first: Member) => Partial<Member>) =>
  keys(
    ({ seats }) => Object.assign(item(seats, 1).member as Member, change(item(seats, 0).member as Member)),
    {
      seats: seatsOf(2, () => ({ kind: "member" })),
    },
  );

const ORDER_TWO = ed25519.Point.fromHex(item(ED25519_TORSION_SUBGROUP, 4));

export const manifests: Recipes = {
  "terms signed by another key": ["bad-signature", (dice) => forgeManifest(dice, termsOf(), { signer: 5n })],
  "a blank title": ["empty-text", terms({ title: "\u2003" })],
  "a title of 301 characters": ["long-text", terms({ title: "x".repeat(301) })],
  "a description that reverses its text": ["control-character", terms({ description: "a\u202eb" })],
  "a name that ends in a space": ["outer-space", named("Ana", "Ana\u00a0")],
  "two seats of one name": ["duplicate-name", named("Ana", "Ana")],
  "no question": ["question-count", terms(asking())],
  "a seat of no weight": ["bad-weight", terms({ seats: seatsOf(2, (weight) => ({ weight })) })],
  "a quorum of one": ["bad-quorum", terms({ minTurnout: 1 })],
  "one of two closers as enough": ["bad-threshold", terms({ closers: closersOf(2) })],
  "the organiser as a closer under another name": ["misnamed-organiser", terms({ organiser: "Oscar" })],
  "no closer and no main lane": ["needs-closer", terms({ closers: [], threshold: 0 })],
  "no closer, and a quorum below everyone": [
    "needs-everyone",
    terms({ closers: [], threshold: 0, mainLane: true, seats: seatsOf(3) }),
  ],
  "a main lane with mailed seats": [
    "unsafe-main-lane",
    terms({ mainLane: true, seats: seatsOf(2, () => ({ kind: "mailed" })) }),
  ],
  "a counted poll with a main lane": ["counted-needs-closer", terms({ mode: "counted", mainLane: true })],
  "no way to close": ["never-closes", terms({ closesEarly: false, deadline: undefined })],
  "a motion that needs more than all": ["bad-fraction", hidden({ ...MAJORITY, numerator: 2 })],
  "an option offered twice": ["duplicate-option", hidden({ kind: "pick-one", options: ["A", "A"] })],
  "eleven hidden options": ["too-many-to-hide", hidden({ kind: "pick-one", options: labels(11) })],
  "a leap day in 2100": [
    "bad-slots",
    hidden({ kind: "find-time", slots: ["2100-02-28", "2100-02-29"], minutes: 1 }),
  ],
  "slots out of order": ["bad-slots", hidden({ kind: "find-time", slots: days(2).reverse(), minutes: 1 })],
  "a target out of reach": [
    "out-of-range",
    hidden({ kind: "pledges", target: 9, most: 4, step: 2, unit: "" }),
  ],
  "a step that misses the top of its scale": [
    "uneven-steps",
    hidden({ kind: "lowest", from: 0, to: 5, step: 2, unit: "" }),
  ],
  "twelve grades": ["option-count", counted({ kind: "median", grades: labels(12) })],
  "a truth table that lacks a row": ["bad-truth-table", hidden({ kind: "truth-table", outcomes: labels(2) })],
  "a hidden sum": ["needs-counting", hidden({ kind: "sum", most: 5, unit: "" })],
  "more approvals than options": [
    "out-of-range",
    counted({ kind: "approval", options: labels(2), atMost: 3, winners: 1 }),
  ],
  "scores up to 101": ["out-of-range", counted({ kind: "score", options: labels(2), most: 101, winners: 1 })],
  "a ranking that everyone wins": [
    "out-of-range",
    counted({ kind: "ranking", options: labels(2), winners: 2 }),
  ],
  "tables over the size bound": [
    "too-large",
    terms({
      ...asking({ kind: "pick-one", options: labels(10) }),
      seats: seatsOf(6, (i) => ({ weight: 7 ** i })),
    }),
  ],
  "a ballot of too many points": [
    "long-ballot",
    terms({
      mode: "counted",
      ...asking(...labels(25).map((): Rule => ({ kind: "lowest", from: 0, to: 100, step: 1, unit: "" }))),
    }),
  ],
  "totals too large to search for": [
    "large-totals",
    terms({
      mode: "counted",
      ...asking({ kind: "sum", most: 2 ** 24, unit: "" }),
      seats: seatsOf(2, () => ({ weight: 2 ** 15 })),
    }),
  ],
  "the identity as a key": ["identity-key", keys(({ server }) => Object.assign(server, { secret: 0n }))],
  "one key for a seat and a closer": [
    "duplicate-key",
    keys(({ seats, closers }) => Object.assign(item(closers, 0), { secret: item(seats, 0).secret })),
  ],
  "possession proved for another purpose": [
    "bad-possession",
    keys(({ server }) => Object.assign(server, { purpose: 0 })),
  ],
  "an endorsed server": [
    "keys-mismatch",
    keys(({ server }, dice) => Object.assign(server, { member: newMember(dice) })),
  ],
  "a member's seat with no endorsement": [
    "keys-mismatch",
    keys(({ seats }) => Object.assign(item(seats, 0), { member: undefined }), {
      seats: seatsOf(2, () => ({ kind: "member" })),
    }),
  ],
  "an endorsement for another purpose": ["bad-endorsement", members(() => ({ purpose: 1 }))],
  "an identity key of mixed order": ["bad-endorsement", members(() => ({ torsion: ORDER_TWO }))],
  "one identity key in two seats": ["duplicate-key", members(({ identitySecret }) => ({ identitySecret }))],
  "one account with two identity keys": [
    "duplicate-key",
    keys(
      ({ organiser, seats }) =>
        Object.assign(organiser, { member: { ...item(seats, 0).member, identitySecret: 5n } }),
      {
        seats: seatsOf(2, () => ({ kind: "member" })),
      },
    ),
  ],
  "the organiser as a closer, and again as a member": [
    "duplicate-key",
    keys(({ organiser, closers }) => Object.assign(organiser, { member: item(closers, 1).member }), {
      closers: closersOf(2),
      threshold: 2,
    }),
  ],
};
