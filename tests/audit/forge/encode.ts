import { numberToBytesLE } from "@noble/curves/utils.js";
import type { Rule, Terms } from "#wasm/poll.js";
import { G, reduce } from "../../../client/audit/group.ts";
import { list, option, u8, u32, u64 } from "../../../client/audit/transcript.ts";

type Pieces = (Uint8Array | Uint8Array[])[];

export const join = (...pieces: Pieces): Uint8Array => Buffer.concat(pieces.flat());
export const message = (...pieces: Pieces) => join(u8(1), ...pieces);
export const asText = (bytes: Uint8Array) => Buffer.from(bytes).toString("base64url");
export const scalar = (value: bigint): Uint8Array => numberToBytesLE(reduce(value), 32);

/** The forger knows every point by its logarithm, and computes on those. */
export const point = (logarithm: bigint): Uint8Array => G.multiplyUnsafe(reduce(logarithm)).toBytes();
export const points = (logarithms: bigint[]) => join(list(logarithms.map(point)));

const bool = (value: boolean) => u8(Number(value));
const string = (text: string) => join(u32(Buffer.byteLength(text)), Buffer.from(text));
const strings = (texts: string[]) => list(texts.map(string));
const tag = (names: readonly string[], name: string) => u8(names.indexOf(name));

export const RULE_KINDS = [
  "motion",
  "no-objection",
  "pick-one",
  "find-time",
  "pledges",
  "lowest",
  "highest",
  "median",
  "yes-count",
  "truth-table",
  "approval",
  "score",
  "sum",
  "ranking",
] as const;

function fieldsOf(rule: Rule): Pieces {
  switch (rule.kind) {
    case "motion":
      return [
        tag(["moreThan", "atLeast"], rule.comparison),
        [rule.numerator, rule.denominator].map(u32),
        tag(["cast", "voters", "seats"], rule.of),
        bool(rule.abstain),
      ];
    case "no-objection":
    case "yes-count":
      return [];
    case "pick-one":
      return strings(rule.options);
    case "find-time":
      return [strings(rule.slots), u32(rule.minutes)];
    case "pledges":
      return [[rule.target, rule.most, rule.step].map(u32), string(rule.unit)];
    case "lowest":
    case "highest":
      return [[rule.from, rule.to, rule.step].map(u32), string(rule.unit)];
    case "median":
      return strings(rule.grades);
    case "truth-table":
      return strings(rule.outcomes);
    case "approval":
      return [strings(rule.options), u32(rule.atMost), u32(rule.winners)];
    case "score":
      return [strings(rule.options), u32(rule.most), u32(rule.winners)];
    case "sum":
      return [u32(rule.most), string(rule.unit)];
    case "ranking":
      return [strings(rule.options), u32(rule.winners)];
  }
}

export const encodeTerms = (terms: Terms) =>
  join(
    tag(["hidden", "counted"], terms.mode),
    [terms.title, terms.description, terms.organiser].map(string),
    list(
      terms.questions.map(({ text, rule }) =>
        join(string(text), tag(RULE_KINDS, rule.kind), ...fieldsOf(rule)),
      ),
    ),
    list(
      terms.seats.map(({ name, kind, weight, veto }) =>
        join(string(name), tag(["member", "link", "shared", "mailed"], kind), u32(weight), bool(veto)),
      ),
    ),
    list(terms.closers.map(({ name, kind }) => join(string(name), tag(["member", "organiser"], kind)))),
    u8(terms.threshold),
    bool(terms.mainLane),
    option(terms.deadline === undefined ? undefined : u64(terms.deadline)),
    bool(terms.closesEarly),
    u32(terms.minTurnout),
  );
