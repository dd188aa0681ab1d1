import type { FindTime } from "#wasm/poll.js";
import { bars } from "./common.ts";
import { slotInWords } from "./slots.ts";
import type { RuleText } from "./types.ts";

export const findTime: RuleText<FindTime> = {
  template: { name: "Find a time", help: "Which times suit everyone, without showing who could not." },
  settings: {
    slots: { type: "slots", label: "Times to choose from" },
    minutes: { type: "number", label: "Length in minutes", usual: 60 },
  },
  isWeighted: false,
  ballot: ({ slots, minutes }) => ({ kind: "slots", options: slots, minutes }),
  inWords: () => "Finds the times that suit everyone who answers.",
  reveals: {
    hidden: "which times suit everyone, and not who or how many could not make the others",
    counted: "how many can make each time",
  },
  outcome({ minutes }, outcome) {
    const slots = (outcome as string[]).map((slot) => slotInWords(slot, minutes));
    return slots.length === 0 ? "No time suits everyone" : `Suits everyone: ${slots.join("; ")}`;
  },
  totals: ({ slots, minutes }, values) => bars(slots, values, (slot) => slotInWords(slot, minutes)),
};
