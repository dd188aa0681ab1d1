import type { Reader } from "../reader.ts";
import { demand } from "../refusal.ts";
import { checkOptions, checkRange, MAX_OPTIONS, maximum, oneTable, passedIf } from "./common.ts";
import type { RuleFor, Tally } from "./rule.ts";

const MINUTES_IN_A_WEEK = 10_080;
const SLOT = /^([2-9]\d{3})-(\d\d)-(\d\d)(?:T(?:[01]\d|2[0-3]):[0-5]\dZ)?$/;

/** Opens to 1 unless some seat makes the choice `against`. */
const unanimity = (against: number): Tally =>
  maximum(
    2,
    (choice) => Number(choice === against),
    (objected) => 1 - objected,
  );

export const readNoObjection = (): RuleFor => () => ({
  hidden: () => oneTable(unanimity(1), (number) => passedIf(number === 1)),
  counted: { answer: { kind: "one-of", size: 2 }, factor: "one", outcome: (t) => passedIf(t[1] === 0) },
});

function isSlot(text: string): boolean {
  const [year, month, day] = SLOT.exec(text)?.slice(1).map(Number) ?? [];
  if (!year || !month || !day) return false;
  // A day that the month lacks runs over into another month.
  return new Date(Date.UTC(year, month - 1, day)).getUTCMonth() === month - 1;
}

export function readFindTime(reader: Reader): RuleFor {
  const slots = reader.list(reader.string, MAX_OPTIONS);
  const minutes = reader.u32();
  return () => {
    checkOptions(slots, MAX_OPTIONS);
    demand(slots.every(isSlot), "a slot is not a day or a time");
    demand(slots.join() === slots.toSorted().join(), "the slots are not in order");
    checkRange(minutes, MINUTES_IN_A_WEEK, "a slot's length");
    return {
      hidden: () => ({
        tallies: slots.map(() => unanimity(0)),
        outcome: (numbers) => slots.filter((_, i) => numbers[i] === 1),
      }),
      counted: {
        answer: { kind: "numbers", size: slots.length, most: 1 },
        factor: "one",
        outcome: (t, turnout) => slots.filter((_, i) => t[i] === turnout),
      },
    };
  };
}
