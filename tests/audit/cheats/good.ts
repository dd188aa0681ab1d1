import { decidedPoll } from "../forge/life.ts";
import { FORMS, randomTerms } from "../forge/terms.ts";
import { type Recipes, readSample } from "./vector.ts";

const sample = (name: string) => `wasm/poll/samples/record-${name}-v1.json`;

export const good: Recipes = {
  "the sample with closers, and its second receipt": [
    "valid",
    () => ({ record: sample("closers"), receipt: readSample("wasm/poll/samples/receipts-v1.json")[1] }),
  ],
  "the counted sample, and the receipt of a ballot that was replaced": [
    "valid",
    () => ({
      record: sample("counted"),
      receipt: readSample("wasm/poll/samples/counted-parts-v1.json").receipts[0],
    }),
  ],
};

for (const name of ["cancelled", "main-lane", "no-quorum"]) {
  good[`the ${name} sample`] = ["valid", () => ({ record: sample(name) })];
}

for (const form of FORMS) {
  good[`a decided ${form.mode} poll by the rule ${form.kind}`] = [
    "valid",
    (dice) => decidedPoll(dice, randomTerms(dice, form, 3)),
  ];
}
