import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, type TestContext, test } from "vitest";
import type { Progress } from "#wasm/poll.js";
import { closePoll } from "../client/polls/close.ts";
import { holdSeat, vote } from "../client/polls/vote.ts";
import { packageRoot } from "../server/paths.ts";
import { embedded } from "../server/testing/databases.ts";
import { numberedSeats, TestPoll } from "./support/polls.ts";
import { serverForSuite } from "./support/server.ts";

const server = serverForSuite(embedded);

const FOLDER = "../shared/votes";

const THREE_FIFTHS = { atLeast: "3/5", of: "seats" };
const COUNCIL = { ...THREE_FIFTHS, abstain: true };

/** The same order on every run, and another for each seed. */
function shuffled<T>(items: T[], seed: string): T[] {
  const rank = (item: T) => createHash("sha256").update(`${seed} ${item}`).digest().readUInt32BE();
  return items.toSorted((a, b) => rank(a) - rank(b));
}

interface Case<Ballot> {
  title: string;
  options: string[];
  ballots: (Ballot | null)[];
  outcome: string | string[];
}

function load<Ballot>(name: string, { skip }: TestContext): Case<Ballot> {
  const file = join(packageRoot, FOLDER, `${name}.json`);
  if (!existsSync(file)) skip(`the real votes are not in ${FOLDER}`);
  return JSON.parse(readFileSync(file, "utf8"));
}

/** Casts the ballots, closes the poll, and expects the recorded outcome. */
async function replay<Ballot>(
  { title, ballots, outcome }: Case<Ballot>,
  { rule, counted, vetoes = 0 }: { rule: object; counted: boolean; vetoes?: number },
  inWords: (ballot: Ballot) => string = String,
): Promise<Progress> {
  const poll = await TestPoll.create(server, {
    title,
    counted,
    seats: numberedSeats(ballots.length).map((seat, index) => ({ name: seat, veto: index < vetoes })),
    questions: [{ rule }],
  });

  // The organiser holds every seat, so one verified view serves them all.
  const voters = shuffled([...ballots.keys()], title).filter((seat) => ballots[seat] !== null);
  for (const seat of voters)
    await vote(await holdSeat(poll.organiser, seat), [inWords(ballots[seat] as Ballot)]);
  await closePoll(poll.organiser);
  const progress = await poll.progress();
  expect(progress).toMatchObject({ state: "decided", voters, outcomes: [outcome] });
  return progress;
}

const timesChosen = (ballots: unknown[], choice: string): number =>
  ballots.filter((each) => each === choice).length;

describe.each([
  { mode: "hidden", counted: false },
  { mode: "counted", counted: true },
])("$mode", ({ counted }) => {
  test.for([
    { name: "senate-2020-89-three-fifths-one-short", rule: THREE_FIFTHS },
    { name: "senate-2024-150-three-fifths-exact", rule: THREE_FIFTHS },
    { name: "senate-2020-199-tie", rule: { moreThan: "1/2" } },
    { name: "senate-1992-232-two-thirds", rule: { atLeast: "2/3" } },
    { name: "unsc-2019-186-veto", rule: COUNCIL, vetoes: 5 },
    { name: "unsc-2004-res-1559-nine-exact", rule: COUNCIL, vetoes: 5 },
    { name: "nodejs-tsc-2022-04-11-abstentions", rule: { moreThan: "1/2", abstain: true } },
  ])("$name gives its recorded outcome", async ({ name, rule, vetoes }, context) => {
    const real = load<string>(name, context);
    const { count } = await replay(real, { rule: { kind: "motion", ...rule }, counted, vetoes });
    const tally = ["yes", "no"].map((choice) => timesChosen(real.ballots, choice));
    expect(count?.totals?.[0]?.slice(0, 2)).toEqual(counted ? tally : undefined);
  });

  test("the election between two candidates gives its recorded winner", async (context) => {
    const real = load<string>("kubernetes-2023-board-seat-two-candidates", context);
    const { count } = await replay(real, { rule: { kind: "pick-one", options: real.options }, counted });
    expect(count?.totals).toEqual(counted ? [[4, 2]] : undefined);
  });
});

test("the ranked election gives its recorded winner", async (context) => {
  const real = load<number[]>("kubernetes-2025-board-seat-ranked", context);
  const { options } = real;
  const inWords = (ranks: number[]): string =>
    [...new Set(ranks.toSorted())]
      .map((rank) => options.filter((_, index) => ranks[index] === rank).join("="))
      .join(">");
  const { count } = await replay(real, { rule: { kind: "ranking", options }, counted: true }, inWords);
  const above = (one: number, other: number): number =>
    real.ballots.filter((ranks) => (ranks?.[one] ?? 0) < (ranks?.[other] ?? 0)).length;
  const indexes = [...options.keys()];
  const pairs = indexes.flatMap((one) => indexes.toSpliced(one, 1).map((other) => above(one, other)));
  expect(count?.totals).toEqual([pairs]);
});

test("the participatory budget gives its recorded totals", async (context) => {
  const real = load<string[]>("warsaw-2017-sadul-approval", context);
  const rule = { kind: "approval", options: real.options, winners: 2 };
  expect((await replay(real, { rule, counted: true })).count?.totals).toEqual([[74, 100, 26]]);
});
