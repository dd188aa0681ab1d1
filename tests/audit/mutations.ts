import type { PollRecord, Terms } from "#wasm/poll.js";
import { bytesOf } from "../support/bytes.ts";
import type { Dice } from "./forge/dice.ts";
import { asText, join } from "./forge/encode.ts";
import { lawlessPoll } from "./forge/life.ts";
import { forgeManifest, newMember } from "./forge/manifest.ts";
import type { ForgedPoll } from "./forge/poll.ts";

type Mutation = (dice: Dice, poll: ForgedPoll) => { record: unknown; receipt?: string };

const NUMBERS = [
  0,
  1,
  2,
  3,
  9,
  10,
  11,
  100,
  101,
  1000,
  1001,
  10_080,
  10_081,
  1e6,
  1e6 + 1,
  2 ** 24,
  2 ** 24 + 1,
  2 ** 32 - 1,
];
const CHARACTERS = [
  ..." \t\n\r\u007f\u0085\u009f\u00a0\u00ad\u180e\u200b\u200c\u200d\u200e\u2028\u2029\u202a\u202e\u202f\u2060\u2066\u2069\u3000\ufeff\ufffd😀",
];
const SLOTS = [
  "1999-12-31",
  "2000-02-29",
  "2100-02-29",
  "9999-12-31T23:59Z",
  "2031-04-31",
  "2031-13-01",
  "2031-00-10",
  "2031-01-00",
  "2031-01-01T24:00Z",
  "2031-01-01T00:60Z",
  "2031-01-01t00:00z",
  "2031-+1-01",
];
const ENUMS = [
  ["hidden", "counted"],
  ["member", "link", "shared", "mailed"],
  ["moreThan", "atLeast"],
  ["cast", "voters", "seats"],
];
const VALUES = [
  null,
  undefined,
  0,
  1,
  -1,
  1.5,
  "",
  "passed",
  "open",
  "closing",
  "decided",
  [],
  [[]],
  [0],
  [[0]],
  ["failed"],
  {},
  true,
];

function flip(dice: Dice, bytes: Uint8Array) {
  // Half of the time near the start, where the counts and tags are.
  const at = dice.below(dice.oneIn(2) ? Math.min(bytes.length, 48) : bytes.length);
  return bytes.map((byte, index) => (index === at ? byte ^ (1 << dice.below(8)) : byte));
}

/** Changes one of a record's messages. */
const inMessage =
  (change: (dice: Dice, text: string) => string): Mutation =>
  (dice, { record, stages }) => {
    const stage = dice.oneIn(2) ? record : dice.pick(stages);
    const keys = (["manifest", "steps", "notices", "freeze", "shares", "result"] as const).filter(
      (key) => stage[key]?.length,
    );
    const key = dice.pick(keys);
    const value = stage[key] ?? "";
    if (!Array.isArray(value)) return { record: { ...stage, [key]: change(dice, value) } };
    const index = dice.below(value.length);
    return { record: { ...stage, [key]: value.with(index, change(dice, value[index] ?? "")) } };
  };

const inList =
  (change: (dice: Dice, parts: string[]) => string[]): Mutation =>
  (dice, { stages }) => {
    const stage = dice.pick(stages);
    const key = dice.pick((["steps", "notices", "shares"] as const).filter((name) => stage[name].length > 0));
    const record: PollRecord = { ...stage, [key]: change(dice, stage[key]) };
    return { record: dice.oneIn(2) ? record : { ...record, turnout: record.steps.length } };
  };

/** Changes one value somewhere inside, to something near a limit. A rule keeps its kind. */
function edited(dice: Dice, value: unknown): unknown {
  if (typeof value === "boolean") return !value;
  if (typeof value === "number")
    return dice.oneIn(2) ? dice.pick(NUMBERS) : Math.abs(value + dice.pick([-1, 1]));
  if (typeof value === "string") {
    const names = ENUMS.find((known) => known.includes(value));
    if (names) return dice.pick(names);
    if (/^\d{4}-/.test(value)) return dice.pick(SLOTS);
    const odd = dice.pick(CHARACTERS);
    const long = dice.pick(["x", "😀"]).repeat(dice.pick([100, 300, 5000]) + dice.below(2));
    return dice.pick([
      "",
      odd,
      odd + value,
      value + odd,
      `a${odd}b`,
      `a${odd}b`,
      long,
      "S1",
      "Olive",
      "Option 1",
    ]);
  }
  if (Array.isArray(value) && (value.length === 0 || dice.oneIn(4)))
    return dice.pick([value.slice(1), [...value, ...value.slice(-1)]]);
  if (!value) return value;
  const fields = Object.entries(value as object).filter(
    ([key, held]) => key !== "kind" || ENUMS[1]?.includes(held),
  );
  if (fields.length === 0) return value;
  const [key, held] = dice.pick(fields);
  return Object.assign(structuredClone(value), { [key]: edited(dice, held) });
}

const resigned =
  (edit: (dice: Dice, terms: Terms) => unknown): Mutation =>
  (dice, { terms }) =>
    forgeManifest(dice, edit(dice, terms) as Terms);

export const MUTATIONS: Record<string, Mutation> = {
  "a flipped bit": inMessage((dice, text) => asText(flip(dice, bytesOf(text)))),
  "another length or spelling": inMessage((dice, text) =>
    dice.pick([
      text.slice(0, dice.below(text.length)),
      asText(bytesOf(text).subarray(0, -1)),
      asText(join(bytesOf(text), new Uint8Array(1))),
      text + dice.pick(["=", "==", "\n", " "]),
      text.slice(0, -1) + String.fromCharCode(text.charCodeAt(text.length - 1) + 1),
      text.replaceAll("-", "+"),
    ]),
  ),
  "swapped parts": inList((dice, parts) => dice.shuffled(parts)),
  "a dropped part": inList((dice, parts) => parts.toSpliced(dice.below(parts.length), 1)),
  "a repeated part": inList((dice, parts) => [...parts, dice.pick(parts)]),
  "an edited summary": (dice, { stages, record }) => {
    const stage = dice.oneIn(2) ? record : dice.pick(stages);
    const key = dice.pick([...Object.keys(stage), "totals", "outcomes", "extra"]);
    const value = dice.oneIn(2) ? dice.pick(VALUES) : edited(dice, stage[key as keyof PollRecord]);
    return { record: JSON.parse(JSON.stringify({ ...stage, [key]: value })) };
  },
  "a cut to an earlier state, with a receipt": (dice, { stages, receipts }) => {
    const receipt = dice.pick(receipts);
    return {
      record: dice.pick(stages),
      receipt: dice.oneIn(4) ? asText(flip(dice, bytesOf(receipt))) : receipt,
    };
  },
  "signed parts in any state": (dice, { terms }) => lawlessPoll(dice, terms),
  "edited terms, signed again": resigned(edited),
  "edited rules, signed again": resigned((dice, terms) => ({
    ...terms,
    questions: terms.questions.map(({ text, rule }) => ({ text, rule: edited(dice, rule) })),
  })),
  "a flipped bit in the terms, signed again": (dice, { terms }) =>
    forgeManifest(dice, terms, {
      terms: (bytes) => {
        const at = dice.below(bytes.length);
        return join(bytes.subarray(0, at), flip(dice, bytes.subarray(at)));
      },
    }),
  "members who share accounts or keys, signed again": (dice, { terms }) => {
    const [one, other] = [newMember(dice), newMember(dice)];
    const pool = [one, one, other, { ...one, account: other.account }];
    const seats = terms.seats.map((seat, index) => (index < 2 ? { ...seat, kind: "member" as const } : seat));
    return forgeManifest(
      dice,
      { ...terms, seats },
      {
        holders: ({ organiser, seats, closers }) => {
          organiser.member = dice.pick([undefined, ...pool]);
          for (const holder of [...seats, ...closers])
            if (holder.member && dice.oneIn(2)) holder.member = dice.pick(pool);
        },
      },
    );
  },
};
