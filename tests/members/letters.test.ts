import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import type { Member } from "../../client/account/member.ts";
import { extendPoll } from "../../client/polls/organise.ts";
import { readDeadline } from "../../client/polls/poll-file.ts";
import { vote } from "../../client/polls/vote.ts";
import { readRoster } from "../../client/roster/read.ts";
import { groupRoutes } from "../../server/api/groups.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { cheapPasswords } from "../support/accounts.ts";
import { AGENDA, choicesOf, questionsOf } from "../support/agenda.ts";
import { Club, guest, mailSettled, seatOfLink } from "../support/club.ts";
import { MAJORITY } from "../support/polls.ts";
import { everyRow } from "../support/server.ts";
import type { Message } from "../support/smtp.ts";

cheapPasswords();

const INVITATION = "Please vote";

const club = Club.forSuite(anyDatabase);
let ana: Member, dana: Member;
beforeAll(async () => {
  [ana, dana] = await club.register("Ana", "דנה כהן!");
});

const isolated = (text: string): string => `\u2068${text}\u2069`;

describe("a pasted list", () => {
  test("invites an address that has no name", async () => {
    const poll = await club.poll(ana, readRoster("a@example.org,\nb@example.org,").invitees);
    expect(await poll.written(INVITATION)).toEqual(["a@example.org", "b@example.org"]);
    const { text } = await poll.letter({ name: "", email: "a@example.org" }, INVITATION);
    expect(text).toMatch(/^Hello \S+,\n/);
  });

  test("gives one seat and one email however an address is written, and finds the member behind it", async () => {
    const { invitees, merged } = readRoster(`Ann@Example.org\n ann@example.org \n${ana.email.toUpperCase()}`);
    expect(merged).toMatchObject([{ row: 2, intoRow: 1 }]);
    const poll = await club.poll(ana, invitees);
    expect(poll.organiser.description.terms.seats.map(({ kind }) => kind)).toEqual(["mailed", "member"]);
    expect(await poll.written(INVITATION)).toEqual([ana.email, "ann@example.org"]);
  });
});

describe("names and titles", () => {
  const expectOnlyOurHeaders = ({ headers }: Message) =>
    expect(Object.keys(headers).filter((name) => /^(b?cc|x-evil)$/.test(name))).toEqual([]);

  test.each(["Ra\u00fal", "Rau\u0301l", "Никита", "👩‍👩‍👧 Zoë", "=?utf-8?q?Eve?=", "$& $1 %s"])(
    "%s stays as it is in the subject, the text, the HTML and the record",
    async (name) => {
      const invitee = { ...guest("Guest"), name };
      const poll = await club.poll(ana, [invitee, { name: "Bo" }], { title: `Elect ${name}?` });
      const { subject, text, html } = await club.smtp.next(invitee.email);
      expect(subject).toBe(`Please vote: Elect ${name}?`);
      expect(text).toContain(`Hello ${name},`);
      expect(text).toContain(`“Elect ${name}?”`);
      expect(html.replace(/&(amp|#38);/g, "&")).toContain(`Hello ${name},`);
      expect(poll.organiser.description.terms.seats[0]?.name).toBe(name);
    },
  );

  test("right-to-left ones are isolated from the sentence around them", async () => {
    const noa = { ...guest("Noa"), name: "נועה" };
    const poll = await club.poll(dana, [noa, { name: "Bo" }], {
      title: "לאשר את התקציב?",
      explanation: "عذرًا!",
    });
    const { text, html } = await poll.letter(noa, "Please vote again");
    for (const body of [text, html]) {
      expect(body).toContain(`Hello ${isolated("נועה")},`);
      expect(body).toContain(`${isolated(dana.name)} (${dana.email}) invites you`);
      expect(body).toContain(`“${isolated(poll.title)}”`);
      expect(body).toContain(`explains: ${isolated("عذرًا!")}`);
    }
  });

  test("markup stays text in every email of a poll", async () => {
    const markup = '<a href="https://example.net">x</a><img src=x>';
    const eve = { ...guest("Eve"), name: markup };
    const questions = [{ ...MAJORITY, text: markup }];
    const file = { title: markup, questions, explanation: markup, closers: [ana] };
    const poll = await club.poll(ana, [eve, ana, dana], file);
    await poll.hurryMail("reminder");
    for (const member of [ana, dana]) await poll.vote(member, "yes");
    await poll.close();
    await poll.letter(ana, "Please help close");
    await poll.share(ana);

    await mailSettled(club.db);
    const letters = club.smtp.messages.filter(({ subject }) => subject.endsWith(markup));
    expect(new Set(letters.map(({ subject }) => subject)).size).toBe(4);
    for (const { text, html, link } of letters) {
      expect(text).toContain(markup);
      expect(html).not.toMatch(/<img|<a href="https:\/\/example\.net/);
      expect(link).toContain(`${club.url}/poll/${poll.id}#`);
    }
  });

  test("a line break is refused, or else starts neither a header nor a paragraph", async () => {
    const attempt = "\r\nBcc: eve@example.net";
    const cy = guest("Cy");
    for (const [name, file] of [
      [`Cy${attempt}`, {}],
      ["Cy", { title: `Merge?${attempt}` }],
      ["Cy", { explanation: `Sorry${attempt}` }],
    ] as const) {
      await expect(club.poll(ana, [{ ...cy, name }, ana], file)).rejects.toThrow(/character/);
    }

    const file = { title: "Merge?\u2028X-Evil: 1", explanation: "Sorry\u202e\n\nOpen the poll:" };
    await club.poll(ana, [cy, ana], file);
    const letter = await club.smtp.next(cy.email);
    expectOnlyOurHeaders(letter);
    expect(letter.subject).toBe("Please vote again: Merge? X-Evil: 1");
    expect(letter.text).toContain("“Merge? X-Evil: 1”");
    expect(letter.text).toContain("explains: Sorry Open the poll:\n");
  });

  test("a group's name can neither add a header nor turn the sentence around", async () => {
    const [cy, id] = [guest("Cy"), crypto.randomUUID()];
    const name = "מקהלה\u2069\u202e\nBcc: <b>eve@example.net";
    await dana.call(groupRoutes.save, { id, name, people: [{ ...cy, weight: 1, veto: false }] });
    await dana.call(groupRoutes.invite, { id });
    const letter = await club.smtp.next(cy.email);
    expectOnlyOurHeaders(letter);
    expect(letter.subject).toBe("Join מקהלה Bcc: <b>eve@example.net on Tacit");
    expect(letter.text).toContain(`for “${isolated("מקהלה Bcc: <b>eve@example.net")}” on Tacit`);
    expect(letter.html).not.toContain("<b>");
  });
});

describe("the deadline", () => {
  function organiseFrom(timeZone: string): void {
    const options = { ...new Intl.DateTimeFormat().resolvedOptions(), timeZone };
    const spy = vi.spyOn(Intl.DateTimeFormat.prototype, "resolvedOptions").mockReturnValue(options);
    onTestFinished(() => spy.mockRestore());
  }

  test.each([
    ["Pacific/Auckland", "2090-07-02T00:00Z", /Sunday,? 2 July 2090 at 12:00 \S+ \(Pacific\/Auckland\)/],
    [
      "America/Los_Angeles",
      "2090-07-02T00:00Z",
      /Saturday,? 1 July 2090 at 17:00 \S+ \(America\/Los Angeles\)/,
    ],
    // On either side of the hour that the clocks skip.
    ["America/Los_Angeles", "2090-03-12T09:59Z", /12 March 2090 at 01:59 (GMT-8|PST)/],
    ["America/Los_Angeles", "2090-03-12T10:00Z", /12 March 2090 at 03:00 (GMT-7|PDT)/],
    ["Etc/Unknown", "2090-07-02T00:00Z", /2 July 2090 at 00:00 UTC/],
  ])("of an organiser in %s, at %s, is written with its zone", async (zone, deadline, written) => {
    organiseFrom(zone);
    const cy = guest("Cy");
    const poll = await club.poll(ana, [cy, { name: "Di" }], { deadline });
    expect((await poll.letter(cy, INVITATION)).text).toMatch(written);
  });

  test("in a reminder is the extended one", async () => {
    organiseFrom("UTC");
    const cy = guest("Cy");
    const poll = await club.poll(ana, [cy, { name: "Di" }], {
      deadline: "2090-07-02T12:00Z",
      closesEarly: false,
    });
    await extendPoll(poll.organiser, readDeadline("2090-07-09T12:00Z"));
    await poll.remind();
    expect((await poll.letter(cy, "Reminder")).text).toMatch(
      /Voting closes on Sunday,? 9 July 2090 at 12:00 UTC/,
    );
  });
});

test("a mail scanner that fetches every link changes nothing", async () => {
  const cy = guest("Cy");
  const poll = await club.poll(ana, [cy, dana]);
  const { text } = await poll.letter(cy, INVITATION);
  await mailSettled(club.db);
  const before = await everyRow(club.db);
  const links = text.match(/http\S+/g) ?? [];
  expect(links.map((link) => new URL(link).origin)).toEqual([club.url, club.url]);
  for (const link of links)
    for (const method of ["HEAD", "GET"]) await (await fetch(link, { method })).text();
  await poll.open(dana, links[0]);
  expect(await everyRow(club.db)).toEqual(before);
});

test("a counted poll's emails say what it reveals, follow its deadline, and word every outcome", async () => {
  const guests = [guest("Di"), guest("Ed"), guest("Flo")];
  const poll = await club.poll(ana, guests, {
    counted: true,
    questions: questionsOf(AGENDA),
    deadline: "2998-06-01T12:00:00Z",
  });
  const letters = await Promise.all(guests.map((each) => poll.letter(each, INVITATION)));
  expect(letters[0]?.text).toContain("Everyone learns the totals.");
  expect(letters[0]?.text).toContain("you can vote up to 10 times");
  expect(letters[0]?.text).not.toMatch(/one click|nothing else/);
  const voteAs = async (seat: number) =>
    vote(await seatOfLink(letters[seat]?.text.match(/http\S+\/poll\/\S+/)?.[0]), choicesOf(AGENDA, seat));

  await voteAs(0);
  await extendPoll(poll.organiser, readDeadline("2999-06-01T12:00:00Z"));
  await voteAs(1);
  expect(await poll.remind()).toBe(1);
  expect((await poll.letter(guests[2] ?? ana, "Reminder")).text).toContain("June 2999");
  await voteAs(2);
  await poll.close();
  const { text } = await poll.letter(ana, "Decided");
  for (const { rule, inEmail } of AGENDA) expect(text).toContain(`\n${rule.kind}: ${inEmail}`);
  expect(text).toContain("3 of 3 took part.");
});
