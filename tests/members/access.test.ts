import { beforeAll, describe, expect, test } from "vitest";
import type { Draft } from "#wasm/poll.js";
import { accountBytes } from "../../client/account/keys.ts";
import { deleteAccount } from "../../client/account/manage.ts";
import type { Member } from "../../client/account/member.ts";
import { call } from "../../client/http.ts";
import { createMemberPoll } from "../../client/members/create.ts";
import { closerFor, lookUp, seatFor } from "../../client/members/directory.ts";
import { closePoll } from "../../client/polls/close.ts";
import { type CreateOptions, createPoll } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { type Route, siteRoute } from "../../server/api/common.ts";
import { type Group, groupRoutes } from "../../server/api/groups.ts";
import { invitationRoutes } from "../../server/api/invitations.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { databases } from "../../server/testing/databases.ts";
import { cheapPasswords } from "../support/accounts.ts";
import { addressesOf, Club, guest, type Invitee, MemberPoll, mailSettled } from "../support/club.ts";
import { PASSWORD, withNewKeys } from "../support/members.ts";
import { core, MAJORITY, TestPoll } from "../support/polls.ts";
import { everyRow } from "../support/server.ts";

cheapPasswords();

const groupOf = (name: string, ...people: Invitee[]): Group => ({
  id: crypto.randomUUID(),
  name,
  people: people.map(({ name, email }) => ({ name, email, weight: 1, veto: false })),
});

const MAILING = { mailed: [], timeZone: "UTC" };

describe.each(databases)("on $name", (database) => {
  const club = Club.forSuite(database, { MAILS_PER_DAY: "100" });
  let ana: Member, bo: Member, cy: Member;
  beforeAll(async () => {
    [ana, bo, cy] = await club.register("Ana", "Bo", "Cy");
  });

  /** Gives the emails that were sent while `act` ran. */
  async function sentDuring(act: () => Promise<unknown>): Promise<string[]> {
    await mailSettled(club.db);
    const before = club.smtp.messages.length;
    await act();
    await mailSettled(club.db);
    return club.smtp.messages
      .slice(before)
      .map(({ to }) => to)
      .sort();
  }

  const published = () => club.db.query("SELECT id FROM polls WHERE state <> 'reserved' ORDER BY id");

  async function expectNotPublished(create: () => Promise<unknown>, refusal: object): Promise<void> {
    const before = await published();
    expect(await sentDuring(() => expect(create()).rejects.toMatchObject(refusal))).toEqual([]);
    expect(await published()).toEqual(before);
  }

  /** These members hold the seats and are the closers. */
  async function draftOf(...members: Member[]): Promise<Draft> {
    const directory = await lookUp(ana, members);
    const { draft } = readPollFile({
      title: "Merge?",
      seats: members.map(({ name }) => name),
      questions: [MAJORITY],
    });
    return {
      ...draft,
      seats: draft.seats.map((seat, index) => ({
        ...seat,
        ...seatFor(directory, members[index].email, "link"),
      })),
      closers: members.map(({ email }) => closerFor(directory, email)),
    };
  }

  /** `sender` sets up the emails, and `signer`, if anyone, endorses the manifest. */
  const sentBy = (sender: Member, signer: Member | undefined, draft: Draft, mailed = []): CreateOptions => ({
    organiser: signer && { account: accountBytes(signer.id), identitySecret: signer.secrets.identity },
    async complete(poll) {
      await sender.call(invitationRoutes.prepare, { ...MAILING, mailed }, poll);
      return draft;
    },
  });

  describe("the routes", () => {
    test("refuse a stranger and the wrong member, and change nothing", async () => {
      const poll = await club.poll(ana, [bo, guest("Di")], { closers: [bo] });
      const group = groupOf("Board", guest("Di"));
      await ana.call(groupRoutes.save, group);
      await mailSettled(club.db);
      const inputs = {
        lookUp: { emails: [bo.email] },
        prepare: MAILING,
        resend: { seat: 1 },
        save: group,
        delete: { id: group.id },
        invite: { id: group.id },
      };
      const { lostClosers: _open, ...guarded } = { ...invitationRoutes, ...groupRoutes };
      const before = await everyRow(club.db);

      for (const [name, route] of Object.entries<Route>(guarded)) {
        const answer = call({ server: club.url, poll: poll.id }, route, inputs[name] ?? {});
        await expect(answer, name).rejects.toMatchObject({ code: "signed-out" });
      }
      for (const [name, code] of [
        ["recipients", "not-owner"],
        ["resend", "not-owner"],
        ["remind", "not-owner"],
        ["prepare", "unknown-poll"],
        ["invite", "unknown-group"],
      ]) {
        await expect(bo.call(guarded[name], inputs[name] ?? {}, poll.id), name).rejects.toMatchObject({
          code,
        });
      }
      await bo.call(groupRoutes.delete, { id: group.id });
      expect(await bo.call(groupRoutes.list, {})).toEqual({ groups: [] });
      expect(await poll.listedFor(cy)).toBeUndefined();
      expect(await everyRow(club.db)).toEqual(before);
    });

    test("know no poll that does not exist", async () => {
      for (const poll of [await core.newPollId(), "nonsense"]) {
        await expect(ana.call(invitationRoutes.lostClosers, {}, poll)).rejects.toMatchObject({
          code: "unknown-poll",
        });
        await expect(ana.call(invitationRoutes.prepare, MAILING, poll)).rejects.toMatchObject({
          code: "unknown-poll",
        });
      }
    });

    test("set up a poll's emails once, with each seat and address once", async () => {
      const poll = await core.newPollId();
      await call({ server: club.url }, pollRoutes.reserve, { poll });
      const prepare = (member: Member, ...mailed: [number, string][]) =>
        member.call(
          invitationRoutes.prepare,
          { ...MAILING, mailed: mailed.map(([seat, email]) => ({ seat, email })) },
          poll,
        );
      await expect(prepare(ana, [0, "a@example.org"], [0, "b@example.org"])).rejects.toThrow("appears twice");
      await expect(prepare(ana, [0, "a@example.org"], [1, " A@Example.org"])).rejects.toThrow(
        "appears twice",
      );
      await expect(prepare(ana, [0, "a@example.org\r\nBcc: b@example.org"])).rejects.toThrow(
        "must be an email address",
      );
      await prepare(ana, [0, "a@example.org"]);
      await expect(prepare(bo, [0, "b@example.org"])).rejects.toMatchObject({ code: "id-taken" });
    });
  });

  describe("a poll is not published, and sends nothing", () => {
    test("unless the account that sends its emails has signed it", async () => {
      const draft = await draftOf(bo, cy);
      for (const signer of [bo, undefined]) {
        const create = () => createPoll(ana.device, club.url, draft, sentBy(ana, signer, draft));
        await expectNotPublished(create, { code: "not-owner" });
      }
    });

    test("if an address was given for a seat that is not mailed", async () => {
      const draft = await draftOf(bo, cy);
      const options = sentBy(ana, ana, draft, [{ seat: 0, email: guest("Eve").email }]);
      await expectNotPublished(() => createPoll(ana.device, club.url, draft, options), {
        code: "bad-request",
      });
    });

    test("if a member's keys changed after they were looked up", async () => {
      const [di] = await club.register("Di");
      const draft = await draftOf(bo, di);
      const directory = await lookUp(ana, [bo, di]);
      await withNewKeys(di, club.smtp);
      await expectNotPublished(() => createMemberPoll(ana, draft, { directory, emails: [] }), {
        code: "key-changed",
        origin: "server",
      });
    });

    test("if it would pass the daily limit, which reminders and groups count against too", async () => {
      await club.db.query("INSERT INTO mail_spending (account, emails) VALUES ($1, 97)", [cy.id]);
      const guests = [guest("Di"), guest("Ed"), guest("Fay")];
      await expectNotPublished(() => club.poll(cy, guests), { code: "mail-limit", details: { left: 3 } });

      const poll = await club.poll(cy, guests.slice(1));
      const group = groupOf("Choir", ...guests);
      await cy.call(groupRoutes.save, group);
      const sent = await sentDuring(async () => {
        for (const send of [
          () => poll.remind(),
          () => poll.resend(0),
          () => cy.call(groupRoutes.invite, { id: group.id }),
        ])
          await expect(send()).rejects.toMatchObject({ code: "mail-limit" });
      });
      expect(sent).toEqual([]);

      await club.db.query("UPDATE mail_spending SET spent_at = now() - interval '1 day' WHERE account = $1", [
        cy.id,
      ]);
      expect(await poll.remind()).toBe(2);
    });

    test("if it is a sample that asks for emails", async () => {
      const draft = await draftOf(bo, cy);
      const options = { ...sentBy(ana, ana, draft), sample: true };
      await expectNotPublished(() => createPoll(ana.device, club.url, draft, options), {
        message: "a sample poll sends no email",
      });
    });
  });

  test.each([
    ["an anonymous poll", false],
    ["a sample poll", true],
  ])("%s that names real members writes to nobody and is on nobody's list", async (_kind, sample) => {
    const { organiser, links } = await TestPoll.fromDraft(club, await draftOf(ana, bo, cy), { sample });
    const poll = new MemberPoll(club, ana, organiser, links);
    for (const member of [ana, bo, cy]) expect(await poll.listedFor(member)).toBeUndefined();
    await expect(poll.remind()).rejects.toMatchObject({ code: "not-owner" });

    for (const member of [ana, bo]) await poll.vote(member, "yes");
    await closePoll(organiser);
    for (const member of [ana, bo]) await poll.share(member);
    expect(await poll.progress()).toMatchObject({ state: "decided" });
    await mailSettled(club.db);
    expect(club.smtp.messages.filter(({ subject }) => subject.includes(poll.title))).toEqual([]);
  });

  test("a poll outlives the accounts of its organiser and of a closer, who are written to no more", async () => {
    const [ed] = await club.register("Ed");
    const poll = await club.poll(ed, [ana, bo, ed], { closers: [ed, ana, bo] });
    await mailSettled(club.db);
    await deleteAccount(ed, PASSWORD);
    await poll.hurryMail("reminder");
    expect((await poll.letter(bo, "Reminder")).text).toContain("poll from the organiser:");
    expect(await ana.call(invitationRoutes.lostClosers, {}, poll.id)).toEqual({ closers: [0] });

    for (const member of [ana, bo]) await poll.vote(member, "yes");
    await closePoll(poll.organiser);
    for (const member of [ana, bo]) await poll.share(member);
    expect(await poll.written("Passed")).toEqual(addressesOf(ana, bo));
  });

  describe("groups", () => {
    const groupsOf = async (member: Member) => (await member.call(groupRoutes.list, {})).groups;

    test("are saved, changed and deleted, and the same id is another group in another account", async () => {
      const group = groupOf("Хор 🎶", bo, { name: "Di" });
      group.people[0] = { ...group.people[0], weight: 3, veto: true };
      await ana.call(groupRoutes.save, group);
      await bo.call(groupRoutes.save, { ...group, name: "Mine" });
      expect(await groupsOf(ana)).toContainEqual(group);
      await ana.call(groupRoutes.save, { ...group, name: "Choir" });
      expect((await groupsOf(ana)).filter(({ id }) => id === group.id)).toEqual([
        { ...group, name: "Choir" },
      ]);

      await ana.call(groupRoutes.delete, { id: group.id });
      expect((await groupsOf(ana)).map(({ id }) => id)).not.toContain(group.id);
      expect(await groupsOf(bo)).toEqual([{ ...group, name: "Mine" }]);
    });

    test("hold 1 to 20,000 people with plain names, and an account holds 100 of them", async () => {
      const crowd = Array.from({ length: 20_001 }, () => ({ name: "Di" }));
      await bo.call(groupRoutes.save, groupOf("Long name", { ...guest("Di"), name: "😀".repeat(100) }));
      for (const group of [
        groupOf("Too many", ...crowd),
        groupOf("Nobody"),
        groupOf("", ana),
        groupOf("Nul\0", ana),
        groupOf("Half a pair", { name: "\ud83d" }),
        groupOf("No address", { name: "Di", email: "di" }),
      ]) {
        await expect(bo.call(groupRoutes.save, group)).rejects.toMatchObject({ code: "bad-request" });
      }

      await club.db.query(
        "INSERT INTO groups SELECT $1, gen_random_uuid(), 'Old', $2::text::jsonb FROM generate_series(1, $3::integer)",
        [bo.id, JSON.stringify(groupOf("", ana).people), 99 - (await groupsOf(bo)).length],
      );
      const last = groupOf("The hundredth", ana);
      await bo.call(groupRoutes.save, last);
      await expect(bo.call(groupRoutes.save, groupOf("One more", ana))).rejects.toMatchObject({
        code: "too-many",
      });
      await bo.call(groupRoutes.save, { ...last, name: "Renamed" });
      expect(await groupsOf(bo)).toHaveLength(100);
    });

    /** Gives the answer, and who was written to. */
    async function invite(group: Group): Promise<[unknown, string[]]> {
      await ana.call(groupRoutes.save, group);
      let answer: unknown;
      const sent = await sentDuring(async () => {
        answer = await ana.call(groupRoutes.invite, { id: group.id });
      });
      return [answer, sent];
    }

    test("invite only those who have not registered, each once, and once an hour", async () => {
      const di = guest("Di");
      const group = groupOf(
        "Board",
        ana,
        bo,
        di,
        { name: "Di again", email: di.email.toUpperCase() },
        { name: "Ed" },
      );
      expect(await invite(group)).toEqual([{ invited: 1, notAllowed: [] }, [di.email]]);
      const { link, text, headers } = await club.smtp.next(di.email, "Join Board");
      expect(link).toBe(`${club.url}/account/register#email=${encodeURIComponent(di.email)}`);
      expect(text).toContain(`Ana (${ana.email})`);
      expect(headers).toHaveProperty("list-unsubscribe");
      await expect(invite(group)).rejects.toMatchObject({ code: "too-soon" });
    });

    describe("under an operator's restrictions", () => {
      const [inside, outside] = [guest("Di"), { name: "Ed", email: "ed@example.net" }];

      test("name those outside the allowed domains", async () => {
        await club.restart({ REGISTRATION: "@example.org" });
        expect(await invite(groupOf("Board", bo, inside, outside))).toEqual([
          { invited: 1, notAllowed: [outside.email] },
          [inside.email],
        ]);
      });

      test("give away nothing of a list of people, not even by what they cost", async () => {
        await club.restart({ REGISTRATION: inside.email });
        await club.db.query("DELETE FROM mail_spending");
        expect(await invite(groupOf("Listed", inside))).toEqual([
          { invited: 1, notAllowed: [] },
          [inside.email],
        ]);
        expect(await invite(groupOf("Unlisted", outside))).toEqual([{ invited: 1, notAllowed: [] }, []]);
        expect(await club.db.query("SELECT emails FROM mail_spending")).toEqual([
          { emails: 1 },
          { emails: 1 },
        ]);
      });
    });
  });

  test("an operator can turn sample polls off, and other polls go on", async () => {
    expect(await call({ server: club.url }, siteRoute, {})).toMatchObject({ samplePolls: true });
    await club.restart({ SAMPLE_POLLS: "off" });
    expect(await call({ server: club.url }, siteRoute, {})).toMatchObject({ samplePolls: false });
    await expectNotPublished(() => TestPoll.create(club, {}, { sample: true }), { code: "samples-off" });
    expect(await (await TestPoll.create(club)).progress()).toMatchObject({ state: "open" });
  });
});
