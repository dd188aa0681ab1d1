// Outcomes in an email. The page has its own wording, which the server may not import.

import type { Outcome, Rule } from "#wasm/poll.js";
import { inline, inZone } from "./text.ts";

export const passesOrFails = ({ kind }: Rule): boolean => kind === "motion" || kind === "no-objection";

export function outcomeInWords(rule: Rule, outcome: Outcome, timeZone: string): string {
  switch (rule.kind) {
    case "motion":
    case "no-objection":
      return outcome === "passed" ? "Passed" : "Failed";
    case "pledges":
      return outcome === "reached" ? "Target reached" : "Target not reached";
    case "median":
    case "truth-table":
      return inline(outcome as string);
    case "yes-count":
      return `${amount(outcome, "")} said yes`;
    case "lowest":
    case "highest":
      return `The ${rule.kind} answer is ${amount(outcome, rule.unit)}`;
    case "sum":
      return `The sum is ${amount(outcome, rule.unit)}`;
    case "find-time": {
      const slots = (outcome as string[]).map((slot) => slotInWords(slot, timeZone));
      return slots.length === 0 ? "No time suits everyone" : `Suits everyone: ${slots.join("; ")}`;
    }
    case "pick-one":
      return winnersInWords(outcome as string[], 1);
    case "approval":
    case "score":
    case "ranking":
      return winnersInWords(outcome as string[], rule.winners);
  }
}

const amount = (outcome: Outcome, unit: string): string =>
  `${outcome.toLocaleString("en-GB")} ${inline(unit)}`.trim();

function slotInWords(slot: string, timeZone: string): string {
  const start = Date.parse(slot);
  if (slot.includes("T")) return inZone(start / 1000, timeZone);
  return new Intl.DateTimeFormat("en-GB", { dateStyle: "full", timeZone: "UTC" }).format(start);
}

function winnersInWords(winners: string[], wanted: number): string {
  const names = new Intl.ListFormat("en-GB").format(winners.map(inline));
  if (winners.length === 0) return "No winner";
  if (winners.length <= wanted) return `${names} ${winners.length === 1 ? "wins" : "win"}`;
  return wanted === 1 ? `A tie between ${names}` : `${names}, with a tie for the last of ${wanted} places`;
}
