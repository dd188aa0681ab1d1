import type { Reader } from "./reader.ts";
import { demand } from "./refusal.ts";
import { readRule } from "./rules/index.ts";
import type { RuleFor, Voter } from "./rules/rule.ts";
import { checkName, checkNames, checkText, isBlank } from "./text.ts";

const MAX_SEATS = { hidden: 1_000, counted: 20_000 };
const MAX_QUESTIONS = 50;
const MAX_CLOSERS = 9;
const MAX_WEIGHT = 1_000_000;

export interface Seat extends Voter {
  name: string;
  kind: "member" | "link" | "shared" | "mailed";
}

export interface Terms {
  mode: "hidden" | "counted";
  title: string;
  description: string;
  organiser: string;
  questions: { text: string; ruleFor: RuleFor }[];
  seats: Seat[];
  closers: { name: string; kind: "member" | "organiser" }[];
  threshold: number;
  mainLane: boolean;
  deadline: number | undefined;
  closesEarly: boolean;
  quorum: number;
}

export function readTerms(reader: Reader): Terms {
  const mode = reader.variant(["hidden", "counted"]);
  const seat = (): Seat => ({
    name: reader.string(),
    kind: reader.variant(["member", "link", "shared", "mailed"]),
    weight: reader.u32(),
    veto: reader.bool(),
  });
  return {
    mode,
    title: reader.string(),
    description: reader.string(),
    organiser: reader.string(),
    questions: reader.list(() => ({ text: reader.string(), ruleFor: readRule(reader) }), MAX_QUESTIONS),
    seats: reader.list(seat, MAX_SEATS[mode]),
    closers: reader.list(
      () => ({ name: reader.string(), kind: reader.variant(["member", "organiser"]) }),
      MAX_CLOSERS,
    ),
    threshold: reader.u8(),
    mainLane: reader.bool(),
    deadline: reader.option(reader.time),
    closesEarly: reader.bool(),
    quorum: reader.u32(),
  };
}

/** Everything about the terms but their rules and their size. */
export function checkTerms(terms: Terms): void {
  checkTexts(terms);
  const { seats, threshold: t, mainLane, quorum } = terms;
  const [n, k] = [seats.length, terms.closers.length];
  demand(terms.questions.length > 0, "there is no question");
  demand(n >= 2, "there are fewer than two seats");
  demand(
    seats.every(({ weight }) => weight >= 1 && weight <= MAX_WEIGHT),
    "a weight is out of range",
  );
  demand(quorum >= 2 && quorum <= n, "the quorum is out of range");
  demand(k === 0 ? t === 0 : k < 2 * t && t <= k, "the threshold is not a majority of the closers");
  demand(k > 0 || (mainLane && quorum === n), "with no closer, it needs a main lane and everyone's vote");
  demand(
    !mainLane || seats.every(({ kind }) => kind === "member" || kind === "link"),
    "a shared or mailed seat rules out the main lane",
  );
  demand(terms.mode === "hidden" || !mainLane, "a counted poll needs a closer, and has no main lane");
  demand(terms.closesEarly || terms.deadline !== undefined, "it has no deadline, and cannot close early");
}

function checkTexts({ title, description, organiser, questions, seats, closers }: Terms): void {
  demand(!isBlank(title), "the title is blank");
  checkText(title, 300, "the title");
  checkText(description.replace(/[\n\t]/g, " "), 5_000, "the description");
  checkName(organiser, "the organiser's name");
  for (const { text } of questions) {
    checkText(text, 300, "a question");
    demand(questions.length === 1 || !isBlank(text), "one of several questions is blank");
  }
  checkNames(
    seats.map(({ name }) => name),
    "a seat's name",
  );
  const own = closers.filter(({ kind }) => kind === "organiser");
  demand(own.length <= 1, "the organiser is two closers");
  demand(
    own.every(({ name }) => name === organiser),
    "the organiser has another name as a closer",
  );
  checkNames(
    closers.filter(({ name, kind }) => kind === "member" || name !== "").map(({ name }) => name),
    "a closer's name",
  );
}
