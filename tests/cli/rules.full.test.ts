import { expect, test } from "vitest";
import { closePoll } from "../../client/polls/close.ts";
import { vote } from "../../client/polls/vote.ts";
import { RULES } from "../../client/rules/index.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { AGENDA, choicesOf, HIDDEN_AGENDA, questionsOf } from "../support/agenda.ts";
import { seatOfLink } from "../support/club.ts";
import { Shell } from "../support/command.ts";
import { TestPoll } from "../support/polls.ts";
import { serverForSuite } from "../support/server.ts";

const server = serverForSuite(anyDatabase);

const FILE = { title: "Annual meeting", seats: ["Ana", "Bo", "Cy"], questions: questionsOf(AGENDA) };

test("a counted poll with every rule runs from its file to its minutes", async () => {
  expect(AGENDA.map(({ rule }) => rule.kind).sort()).toEqual(Object.keys(RULES).sort());
  const shell = await Shell.open();
  const create = async (name: string, file: object) =>
    shell.run("poll", "create", await shell.write(name, file), "--server", server.url, "--json");
  const [refused, created] = await Promise.all([
    create("hidden.json", FILE),
    create("poll.json", { ...FILE, counted: true }),
  ]);
  expect(refused).toMatchObject({ status: 1, stderr: expect.stringContaining('set "counted": true') });
  expect(created.stderr).toContain("Note: Question 3: Everyone will learn the total for each option.");
  const { organiser, observer, seats } = JSON.parse(created.stdout);

  for (const seat of [0, 1, 2]) await vote(await seatOfLink(seats[seat].link), choicesOf(AGENDA, seat || 2));
  await shell.json("poll", "vote", seats[0].link, ...choicesOf(AGENDA, 0));
  const result = await shell.json("poll", "close", organiser);
  expect(result.outcomes).toEqual(AGENDA.map(({ outcome }) => outcome));
  expect(result.totals[11]).toEqual({ Oslo: 5, Rome: 6, "Lee, Ana": 1 });

  const [shown, totals, calendar, minutes, verified] = await Promise.all([
    shell.json("poll", "show", observer),
    shell.run("poll", "totals", observer),
    shell.run("poll", "calendar", observer),
    shell.run("poll", "minutes", observer),
    shell
      .json("poll", "export", observer)
      .then(async (record) => shell.json("verify", await shell.write("record.json", record))),
  ]);
  expect(shown.questions[4]).toMatchObject({
    kind: "pledges",
    reveals: "Everyone will learn the total pledged.",
    howToChoose: "a whole number from 0 to 20, in steps of 10",
  });
  expect(totals.stdout).toContain('\r\n"ranking","Oslo","Rome",2\r\n');
  expect(calendar.stdout).toContain("\r\nDTSTART:20300703T160000Z\r\nDTEND:20300703T170000Z\r\n");
  expect(verified).toMatchObject({ valid: true, ...result });
  for (const line of [
    "Turnout: 3 of 3, with a quorum of 2",
    "Question 1: motion",
    "Outcome: Passed\n  Yes: 2\n  No: 1",
    `Fingerprint: ${verified.fingerprint}\nRecord fingerprint: ${verified.recordFingerprint}`,
  ])
    expect(minutes.stdout).toContain(`\n${line}\n`);
});

test("hidden, the same choices give the same outcomes and no totals", async () => {
  const poll = await TestPoll.create(server, { ...FILE, questions: questionsOf(HIDDEN_AGENDA) });
  for (const seat of [0, 1, 2]) await vote(await poll.seat(seat), choicesOf(HIDDEN_AGENDA, seat));
  expect((await closePoll(poll.organiser)).progress.outcomes).toEqual(
    HIDDEN_AGENDA.map(({ outcome }) => outcome),
  );

  const shell = await Shell.open();
  const [totals, day, unknown] = await Promise.all([
    shell.run("poll", "totals", poll.links.observer),
    shell.run("poll", "calendar", poll.links.observer, "2030-07-02"),
    shell.run("poll", "calendar", poll.links.observer, "2030-07-04"),
  ]);
  expect(totals).toEqual({ status: 1, stdout: "", stderr: "tacit: this poll never opens its totals\n" });
  expect(day.stdout).toContain("DTSTART;VALUE=DATE:20300702\r\n");
  expect(unknown.stderr).toContain("one of: 2030-07-02, 2030-07-03T16:00Z");
});
