import { expect } from "vitest";
import type { Draft, Terms } from "#wasm/poll.js";
import { boundedShape } from "../../client/audit/counted/shape.ts";
import { boundedForms } from "../../client/audit/hidden/size.ts";
import { item } from "../../client/audit/lists.ts";
import { Refusal } from "../../client/audit/refusal.ts";
import { Dice } from "./forge/dice.ts";
import { decidedPoll } from "./forge/life.ts";
import { parseTerms } from "./forge/poll.ts";
import { asking, type FORMS, randomRule, randomTerms, seatsOf, termsOf } from "./forge/terms.ts";
import { MUTATIONS } from "./mutations.ts";
import { core, verdictOn } from "./verdicts.ts";

type Form = (typeof FORMS)[number];

/** Forges a decided poll, and gives both verifiers `count` mutations of it. Returns their verdicts. */
export async function compareMutations(form: Form, seed: number, mostSeats: number, count: number) {
  const dice = new Dice(`${form.mode} ${form.kind} ${seed}`);
  const poll = decidedPoll(dice, randomTerms(dice, form, mostSeats));
  const mutations = dice.shuffled(Object.entries(MUTATIONS));
  const verdicts: string[] = [];
  for (let index = 0; index < count; index++) {
    const [name, mutate] = item(mutations, index % mutations.length);
    const { record, receipt } = mutate(dice, poll);
    const verdict = await verdictOn(record, receipt);
    expect.soft(verdict, `seed ${seed}, mutation ${index}: ${name}`).toMatch(/^[a-z-]+$/);
    verdicts.push(verdict);
  }
  return { record: poll.record, verdicts };
}

/** The size of a poll by the second verifier, in the core's words, unless it is over a limit. */
function sizeByAudit(terms: Terms) {
  try {
    const { parsed, rules } = parseTerms(terms);
    if (terms.mode === "hidden") {
      const { points, work } = boundedForms(parsed, rules);
      return { points, layoutTotals: work };
    }
    const { points, allowance } = boundedShape(parsed, rules);
    return { points: points * terms.seats.length, ballotsPerSeat: allowance };
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

function review({ mode, title, questions, seats, mainLane }: Terms) {
  const draft: Draft = {
    title,
    questions,
    seats,
    mainLane,
    counted: mode === "counted",
    closers: [{ kind: "organiser" }],
  };
  // With a quorum of everyone, the core has the fewest giveaways to look for.
  return core.review({ ...draft, minTurnout: seats.length }, 0);
}

/** Finds the most seats that the second verifier allows. The core must give that size too, and refuse one more. */
export async function compareSizeLimit({ kind, mode }: Form, seed: number) {
  const dice = new Dice(`size ${mode} ${kind} ${seed}`);
  const largest =
    ["ranking", "median"].includes(kind) || (kind === "pick-one" && mode === "hidden") ? 10 : 100;
  const rules = Array.from({ length: dice.pick([1, 1, 2, 5]) }, () =>
    randomRule(dice, kind, dice.pick([3, largest])),
  );
  const weights = dice.pick([[1], [1], [1, 2], [6, 10, 10, 10], [1, 7, 50, 1000, 999_999]]);
  const pattern = seatsOf(37, () => ({ weight: dice.pick(weights), veto: dice.oneIn(40) }));
  const mainLane = mode === "hidden" && dice.oneIn(2);
  const termsFor = (n: number) =>
    termsOf({
      mode,
      mainLane,
      ...asking(...rules.map((rule) => rule(n))),
      seats: seatsOf(n, (index) => ({ ...item(pattern, index % pattern.length), name: `S${index}` })),
    });
  let [fits, over] = [1, mode === "hidden" ? 1_001 : 20_001];
  while (over - fits > 1) {
    const middle = (fits + over) >> 1;
    if (sizeByAudit(termsFor(middle))) fits = middle;
    else over = middle;
  }
  if (fits > 1)
    expect(await review(termsFor(fits)), `seed ${seed}`).toMatchObject(sizeByAudit(termsFor(fits)) as object);
  await expect(review(termsFor(over)), `seed ${seed}`).rejects.toMatchObject({
    code: expect.stringMatching(/large|long-ballot|seat-count/),
  });
  return { fits: termsFor(fits), over: termsFor(over) };
}
