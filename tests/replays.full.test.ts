import { createHash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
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

test.for([
  { name: "senate-2020-89-three-fifths-one-short", rule: THREE_FIFTHS },
  { name: "senate-2024-150-three-fifths-exact", rule: THREE_FIFTHS },
  { name: "senate-2020-199-tie", rule: { moreThan: "1/2" } },
  { name: "senate-1992-232-two-thirds", rule: { atLeast: "2/3" } },
  { name: "unsc-2019-186-veto", rule: COUNCIL, vetoes: 5 },
  { name: "unsc-2004-res-1559-nine-exact", rule: COUNCIL, vetoes: 5 },
  { name: "nodejs-tsc-2022-04-11-abstentions", rule: { moreThan: "1/2", abstain: true } },
])("$name gives its recorded outcome", async ({ name, rule, vetoes = 0 }, { skip }) => {
  const file = join(packageRoot, FOLDER, `${name}.json`);
  skip(!existsSync(file), `the real votes are not in ${FOLDER}`);
  const { title, ballots, outcome }: { title: string; ballots: (string | null)[]; outcome: string } =
    JSON.parse(readFileSync(file, "utf8"));
  const poll = await TestPoll.create(server, {
    title,
    seats: numberedSeats(ballots.length).map((seat, index) => ({ name: seat, veto: index < vetoes })),
    questions: [{ rule: { kind: "motion", ...rule } }],
  });

  // The organiser holds every seat, so one verified view serves them all.
  const voters = shuffled([...ballots.keys()], name).filter((seat) => ballots[seat] !== null);
  for (const seat of voters) await vote(await holdSeat(poll.organiser, seat), [ballots[seat] ?? ""]);
  await closePoll(poll.organiser);
  expect(await poll.progress()).toMatchObject({ state: "decided", voters, outcomes: [outcome] });
});
