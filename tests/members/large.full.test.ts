import { expect, test } from "vitest";
import { checkPollPins } from "../../client/account/pins.ts";
import { PollSession } from "../../client/polls/session.ts";
import { readRoster } from "../../client/roster/read.ts";
import { groupRoutes } from "../../server/api/groups.ts";
import { MAX_PEOPLE } from "../../server/api/invitations.ts";
import { everyDatabase } from "../../server/testing/databases.ts";
import { cheapPasswords } from "../support/accounts.ts";
import { Club, voteByLink } from "../support/club.ts";
import { newDevice } from "../support/polls.ts";

cheapPasswords();

const club = Club.forSuite(everyDatabase.at(-1) as (typeof everyDatabase)[number], {
  MAILS_PER_DAY: "30000",
});

test("a poll with the most seats is made from a roster, and its emailed links vote", async () => {
  const [ana] = await club.register("Ana");
  const rows = Array.from(
    { length: MAX_PEOPLE },
    (_, row) => `Member number ${row},member-${row}@example.org`,
  );
  const { invitees } = readRoster(["Name,Email", ...rows].join("\n"));
  const people = invitees.map(({ row: _row, ...person }) => person);
  const save = () => ana.call(groupRoutes.save, { id: crypto.randomUUID(), name: "Everyone", people });
  for (let group = 0; group < 5; group++) await save();
  await expect(save()).rejects.toThrow("at most 100,000 people in all");

  const poll = await club.poll(ana, invitees, { counted: true });
  const invitations = () => club.smtp.messages.filter(({ subject }) => subject.endsWith(poll.title));
  await expect.poll(() => invitations().length, { timeout: 600_000 }).toBeGreaterThan(500);
  const [{ to, text } = { to: "", text: "" }] = invitations();
  await voteByLink(text.match(/http\S+\/poll\/\S+/)?.[0], "yes");
  const { progress } = (await PollSession.open(newDevice(), poll.links.observer)).snapshot();
  expect(progress.voters).toEqual([invitees.findIndex(({ email }) => email === to)]);
  await club.db.query("DELETE FROM pgboss.job");
});

test("among that many members only the trusted are pinned, and anyone's changed key is still noticed", async () => {
  const [bo] = await club.register("Bo");
  const person = (index: number) => ({
    account: `account-${index}`,
    identity: `key-${index}`,
    name: `Member ${index}`,
  });
  await checkPollPins(bo, [{ ...person(7), identity: "earlier" }], []);
  const everyone = Array.from({ length: MAX_PEOPLE }, (_, index) => person(index));
  expect(await checkPollPins(bo, everyone, ["account-3"])).toMatchObject([{ person: person(7) }]);
  expect((await bo.readData()).pins).toMatchObject([{ identity: "earlier", offered: person(7) }, person(3)]);
});
