import Papa from "papaparse";
import type { Basis, Comparison, Draft, Question, Rule, Terms } from "#wasm/poll.js";
import { readFraction } from "../../../client/polls/fraction.ts";
import { nameKey, type Roster } from "../../../client/roster/read.ts";
import { t } from "../../messages/index.ts";
import { fromLocalField, localZone, toLocalField } from "../../ui/time.ts";
import type { Bookmark } from "../bookmarks.ts";

const USUAL_DAYS = 7;
const USUAL_HOUR = 18;

export interface RuleForm {
  preset: keyof typeof t.create.presets;
  comparison: Comparison;
  fraction: string;
  of: Basis;
  abstain: boolean;
}

export interface Stake {
  weight: string;
  veto: boolean;
}

/** The "New poll" page, as typed. */
export interface Form {
  title: string;
  description: string;
  names: string;
  ownName: string;
  voteToo: boolean;
  /** Weights and vetoes set on the page, by `nameKey`. They override those in the list. */
  stakes: Map<string, Stake>;
  rule: RuleForm;
  /** Questions from a poll file, which a restart keeps as they are. */
  keptQuestions?: Question[];
  links: "personal" | "shared";
  closer: "organiser" | "none";
  /** Empty for the default. */
  quorum: string;
  deadline: string;
  closesEarly: boolean;
}

/** The poll that a new one replaces. */
export interface Restart {
  path: string;
  terms: Terms;
  ownSeat: number | undefined;
  emails: Bookmark["emails"];
}

export interface FormSeat extends Stake {
  name: string;
  email?: string;
  isOwn: boolean;
}

const PRESETS = {
  majority: { comparison: "moreThan", fraction: "1/2", of: "cast" },
  twoThirds: { comparison: "atLeast", fraction: "2/3", of: "cast" },
} as const;

export function emptyForm(): Form {
  const deadline = new Date();
  deadline.setDate(deadline.getDate() + USUAL_DAYS);
  deadline.setHours(USUAL_HOUR, 0);
  return {
    title: "",
    description: "",
    names: "",
    ownName: "",
    voteToo: true,
    stakes: new Map(),
    rule: { preset: "majority", comparison: "atLeast", fraction: "3/5", of: "cast", abstain: false },
    links: "personal",
    closer: "organiser",
    quorum: "",
    deadline: toLocalField(deadline),
    closesEarly: true,
  };
}

export function restartForm({ terms, ownSeat, emails }: Restart): Form {
  const { seats, questions, closers, minTurnout, deadline } = terms;
  const empty = emptyForm();
  const only = questions.length === 1 && !questions[0]?.text ? questions[0] : undefined;
  const rows = seats.map(({ name }, seat) => (emails?.[seat] ? [name, emails[seat]] : [name]));
  const isUsualQuorum = closers.length === 0 || minTurnout === Math.floor(seats.length / 2) + 1;
  const isStillAhead = deadline !== undefined && deadline * 1000 > Date.now();
  return {
    title: terms.title,
    description: terms.description,
    names: Papa.unparse(rows, { newline: "\n", quotes: (cell: string) => cell.includes(";") }),
    ownName: terms.organiser,
    voteToo: ownSeat !== undefined,
    stakes: new Map(seats.map(({ name, weight, veto }) => [nameKey(name), { weight: String(weight), veto }])),
    rule: only ? ruleForm(only.rule, empty.rule) : empty.rule,
    keptQuestions: only ? undefined : questions,
    links: seats.some(({ kind }) => kind === "shared") ? "shared" : "personal",
    closer: closers.length > 0 ? "organiser" : "none",
    quorum: isUsualQuorum ? "" : String(minTurnout),
    deadline: isStillAhead ? toLocalField(new Date(deadline * 1000)) : deadline ? empty.deadline : "",
    closesEarly: terms.closesEarly,
  };
}

function ruleForm(rule: Rule, usual: RuleForm): RuleForm {
  if (rule.kind === "no-objection") return { ...usual, preset: "noObjection" };
  const { comparison, of, abstain } = rule;
  const fraction = `${rule.numerator}/${rule.denominator}`;
  const preset = (["majority", "twoThirds"] as const).find((name) => {
    return (
      PRESETS[name].comparison === comparison &&
      PRESETS[name].fraction === fraction &&
      PRESETS[name].of === of
    );
  });
  return { preset: preset ?? "custom", comparison, fraction, of, abstain };
}

export function ruleOf(form: RuleForm): Rule | undefined {
  if (form.preset === "noObjection") return { kind: "no-objection" };
  const { comparison, fraction, of } = form.preset === "custom" ? form : PRESETS[form.preset];
  const parts = readFraction(fraction);
  return parts && { kind: "motion", comparison, ...parts, of, abstain: form.abstain };
}

/** The list, with the organiser first if they vote too and are not already on it. */
export function seatsOf(form: Form, roster: Roster): FormSeat[] {
  const ownKey = form.voteToo ? nameKey(form.ownName) : "";
  const isListed = roster.invitees.some(({ name }) => nameKey(name) === ownKey);
  const self =
    ownKey && !isListed ? [{ name: form.ownName.trim(), email: undefined, weight: 1, veto: false }] : [];
  return [...self, ...roster.invitees].map(({ name, email, weight, veto }) => {
    const key = nameKey(name);
    return { name, email, weight: String(weight), veto, ...form.stakes.get(key), isOwn: key === ownKey };
  });
}

/** Anything but a whole number becomes 0, which the core refuses with the allowed range. */
export const wholeNumber = (text: string): number => (/^\d{1,9}$/.test(text.trim()) ? Number(text) : 0);

/** The draft, or what must be filled in before the core can judge it. */
export function draftOf(
  form: Form,
  roster: Roster,
  seats: FormSeat[],
): { draft: Draft } | { missing: string } {
  const rule = ruleOf(form.rule);
  const deadline = fromLocalField(form.deadline);
  if (!form.title.trim()) return { missing: t.create.needsQuestion };
  if (roster.problems.length > 0) return { missing: t.create.fixNames };
  if (form.voteToo && !nameKey(form.ownName)) return { missing: t.create.needsOwnName };
  if (seats.length < 2) return { missing: t.create.needsNames };
  if (!rule) return { missing: t.create.badFraction };
  if (form.deadline && deadline === undefined) return { missing: t.common.noSuchTime(localZone()) };
  if (deadline !== undefined && deadline * 1000 <= Date.now()) return { missing: t.create.pastDeadline };

  const hasCloser = form.closer === "organiser" || form.links === "shared";
  const kind = form.links === "shared" ? "shared" : "link";
  const countsStakes = form.keptQuestions !== undefined || rule.kind === "motion";
  return {
    draft: {
      title: form.title.trim(),
      description: form.description.trim(),
      organiser: form.ownName.trim(),
      questions: form.keptQuestions ?? [{ text: "", rule }],
      seats: seats.map(({ name, weight, veto }) => ({
        name,
        kind,
        weight: countsStakes ? wholeNumber(weight) : 1,
        veto: countsStakes && veto,
      })),
      closers: hasCloser ? [{ kind: "organiser" }] : [],
      minTurnout: hasCloser && form.quorum ? wholeNumber(form.quorum) : undefined,
      deadline,
      closesEarly: form.closesEarly || deadline === undefined || !hasCloser,
    },
  };
}
