// What a member's client does when the server, or whoever controls its database, lies.
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { accountBytes } from "../../client/account/keys.ts";
import type { Member } from "../../client/account/member.ts";
import { acceptKey, checkPins } from "../../client/account/pins.ts";
import { call } from "../../client/http.ts";
import { cautions } from "../../client/members/cautions.ts";
import { lookUp } from "../../client/members/directory.ts";
import { asOrganiser, closeAsOrganiser, holdMemberSeat, placeOf } from "../../client/members/place.ts";
import { closeWarning } from "../../client/polls/close.ts";
import { changeHistory } from "../../client/polls/history.ts";
import { organiserRequest } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { resumeVote, vote } from "../../client/polls/vote.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { append, loadPoll } from "../../server/polls/storage.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { cheapPasswords } from "../support/accounts.ts";
import { fromBase32, signFreeze } from "../support/arithmetic.ts";
import { bytesOf } from "../support/bytes.ts";
import { Club, guest, MemberPoll } from "../support/club.ts";
import { asPerson, onAnotherDevice, withNewKeys } from "../support/members.ts";
import { core, MAJORITY, TestPoll, via } from "../support/polls.ts";
import { proxyFor } from "../support/proxy.ts";
import { backUp, inHours, skipHours } from "../support/server.ts";

cheapPasswords();

const club = Club.forSuite(anyDatabase);
let ana: Member, bo: Member, cy: Member, di: Member;
beforeAll(async () => {
  [ana, bo, cy, di] = await club.register("Ana", "Bo", "Cy", "Di");
  for (const member of [ana, cy]) await checkPins(member, [asPerson(bo)]);
});

const refusal = (code: string, why: string) => ({
  code,
  origin: "device",
  message: expect.stringContaining(why),
});

/** Sound credentials for this account, under keys that the server made. */
async function impostor(account: string): Promise<Member["credentials"]> {
  const [secret, identity] = [await core.exportNewSecret(), await core.exportNewSecret()];
  return {
    seat: await core.memberCredential(secret, "seat", accountBytes(account), identity),
    closer: await core.memberCredential(secret, "closer", accountBytes(account), identity),
  };
}

/** Four seats with a quorum of two, and any two of Ana, Bo and Cy close. */
async function pollWithVotes(voters: Member[], file: object = {}): Promise<MemberPoll> {
  const poll = await club.poll(ana, [ana, bo, cy, di], { closers: [ana, bo, cy], quorum: 2, ...file });
  for (const voter of voters) await poll.vote(voter, "yes");
  return poll;
}

describe("swapped keys in a lookup", () => {
  async function answerFor(
    { id, name, credentials }: Member,
    lie: Partial<Member["credentials"]>,
    shown = name,
  ) {
    const store = (values: unknown[]) =>
      club.db.query(
        "UPDATE accounts SET seat_credential = $2, closer_credential = $3, name = $4 WHERE id = $1",
        [id, ...values],
      );
    await store([lie.seat ?? credentials.seat, lie.closer ?? credentials.closer, shown]);
    onTestFinished(async () => void (await store([credentials.seat, credentials.closer, name])));
  }

  test.each<[string, () => Promise<Member["credentials"]>]>([
    ["new keys for their account", () => impostor(bo.id)],
    ["a new account for their address", () => impostor(crypto.randomUUID())],
    ["another member's true keys", async () => di.credentials],
  ])("no poll is made when a pinned person is given %s", async (_lie, credentials) => {
    await answerFor(bo, await credentials());
    const stopped = refusal("key-changed", `the key of Bo (${bo.email}) has changed`);
    await expect(club.poll(ana, [ana, bo])).rejects.toMatchObject(stopped);
    await expect(club.poll(ana, [ana, cy], { closers: [bo] })).rejects.toMatchObject(stopped);
  });

  test("a true seat key does not bring a false closer key with it", async () => {
    await answerFor(bo, { closer: (await impostor(bo.id)).closer });
    await expect(lookUp(ana, [bo])).rejects.toMatchObject(refusal("bad-endorsement", "belong to two people"));
  });

  test("a seat key does not pass for a closer key", async () => {
    await answerFor(bo, { closer: bo.credentials.seat });
    await expect(lookUp(ana, [bo])).rejects.toMatchObject({ code: "bad-endorsement" });
  });

  test("the organiser's own keys are never taken from the server", async () => {
    const forged = await impostor(ana.id);
    await answerFor(ana, forged);
    const poll = await club.poll(ana, [ana, bo], { closers: [ana] });
    const { seats, closers } = poll.organiser.description.members ?? {};
    expect([seats?.[0]?.identity, closers?.[0]?.identity]).toEqual([ana.identity, ana.identity]);

    await answerFor(di, forged);
    await expect(lookUp(ana, [di])).rejects.toMatchObject(refusal("not-your-key", "not yours"));
  });

  test("a name that could drive a terminal is not accepted", async () => {
    await answerFor(bo, await impostor(bo.id), "Bo\u001b[2K");
    await expect(lookUp(ana, [bo])).rejects.toMatchObject({ code: "bad-answer" });
  });

  test("denying a pinned person's account, to get their seat by mail, is noticed", async () => {
    const rename = (email: string) =>
      club.db.query("UPDATE accounts SET email = $2 WHERE id = $1", [bo.id, email]);
    await rename("hidden@example.org");
    onTestFinished(async () => void (await rename(bo.email)));
    expect((await lookUp(ana, [bo, guest("Ed")])).unexpected).toEqual([bo.email]);
  });

  test("a strange account for someone known only from a poll is noticed, each time", async () => {
    const [ed] = await club.register("Ed");
    await checkPins(ed, [{ ...asPerson(bo), email: undefined }]);
    expect((await lookUp(ed, [bo])).unexpected).toEqual([]);
    await answerFor(bo, await impostor(crypto.randomUUID()), "Robert");
    for (const _ of ["at first", "again"]) expect((await lookUp(ed, [bo])).unexpected).toEqual([bo.email]);
  });
});

describe("swapped keys in a manifest", () => {
  /** A poll that the server draws up itself, for Cy and Di and someone called Bo. */
  async function forgedPoll(seat: string, closer: string): Promise<MemberPoll> {
    const { draft } = readPollFile({ title: "Merge?", seats: ["Bo", "Cy", "Di"], questions: [MAJORITY] });
    const credentials = [seat, cy.credentials.seat, di.credentials.seat];
    const { organiser, links } = await TestPoll.fromDraft(club, {
      ...draft,
      seats: draft.seats.map((each, index) => ({ ...each, kind: "member", credential: credentials[index] })),
      closers: [
        { kind: "member", name: "Bo", credential: closer },
        { kind: "member", name: "Cy", credential: cy.credentials.closer },
      ],
    });
    return new MemberPoll(club, ana, organiser, links);
  }

  test("whoever has pinned that person neither votes nor closes, and nor does the person", async () => {
    const { seat, closer } = await impostor(bo.id);
    const poll = await forgedPoll(seat, closer);
    for (const [member, stopped] of [
      [cy, refusal("key-changed", "the key of Bo")],
      [bo, refusal("not-your-key", "names your account with a key that is not yours")],
    ] as const) {
      await expect(poll.vote(member, "yes")).rejects.toMatchObject(stopped);
      await expect(poll.share(member)).rejects.toMatchObject(stopped);
    }
    expect((await poll.progress()).voters).toEqual([]);
  });

  test("another account under a pinned person's name is pointed out, and that person has no seat", async () => {
    const account = crypto.randomUUID();
    const { seat, closer } = await impostor(account);
    const poll = await forgedPoll(seat, closer);
    expect((await placeOf(await poll.open(cy), cy)).namesakes).toMatchObject([{ account, name: "Bo" }]);
    await expect(poll.vote(bo, "yes")).rejects.toMatchObject(refusal("not-yours", "has no seat"));

    const pinned = async () => (await cy.readData()).pins.map((pin) => pin.account);
    expect(await pinned()).not.toContain(account);
    await poll.vote(cy, "yes");
    expect(await pinned()).toContain(account);
  });

  test("someone who sits as themselves but organises under a known name is pointed out", async () => {
    const poll = await club.poll(di, [di, ana], { organiser: "Bo" });
    const session = await poll.open(ana);
    expect(cautions(session, await placeOf(session, ana))).toEqual([
      expect.stringContaining("someone else called"),
    ]);
  });

  test("a key that its owner has replaced is pointed out", async () => {
    const [flo] = await club.register("Flo");
    const poll = await club.poll(ana, [ana, flo]);
    await acceptKey(ana, asPerson(await withNewKeys(flo, club.smtp)));
    const session = await poll.open(ana);
    expect(cautions(session, await placeOf(session, ana))).toEqual([
      expect.stringContaining("Flo has since replaced"),
    ]);
  });
});

test("another manifest, though it has the same terms and people, is refused", async () => {
  const [poll, other] = [
    await pollWithVotes([], { title: "Merge?" }),
    await pollWithVotes([], { title: "Merge?" }),
  ];
  const record = await call(other.organiser.link, pollRoutes.record, { from: 0 });
  const proxy = await proxyFor(club);
  proxy.intercept("/record", ({ reply }) => reply(record));
  await expect(poll.vote(bo, "yes", via(proxy, poll.links.observer))).rejects.toMatchObject({
    code: "other-manifest",
    origin: "device",
  });
});

test("a closer gives no share for a chain without their receipt", async () => {
  const poll = await pollWithVotes([ana]);
  const rewind = await backUp(club.db, poll.id);
  await poll.vote(bo, "no");
  await rewind();
  await poll.vote(di, "yes");
  await poll.close();

  await expect(poll.share(bo)).rejects.toMatchObject(refusal("receipt-contradicted", "receipt"));
  expect((await poll.progress()).shares).toEqual([]);
});

test("a fork gets no second step", async () => {
  const poll = await pollWithVotes([]);
  const rewind = await backUp(club.db, poll.id);
  await poll.vote(ana, "yes");
  const proxy = await proxyFor(club);
  const seat = async () => holdMemberSeat(await poll.open(bo, via(proxy, poll.links.observer)), bo);
  const repair = proxy.intercept("/steps", ({ response }) => response.destroy());
  await expect(vote(await seat(), ["no"])).rejects.toMatchObject({ code: "offline" });

  await rewind();
  repair();
  await poll.vote(cy, "no");
  await expect(resumeVote(await seat())).rejects.toMatchObject({ code: "fork", origin: "device" });
  expect(proxy.seen.filter(({ path }) => path.endsWith("/steps"))).toHaveLength(1);
});

describe("a freeze that comes too soon", () => {
  /** The server signs a freeze of its own accord, with any time and any signature in the organiser's place. */
  async function forgeFreeze(poll: MemberPoll, time: number, request?: Buffer): Promise<void> {
    const { id, serverSecret, length } = await loadPoll(club.db, poll.id);
    const { voters, head } = await poll.progress();
    const { manifestHash } = poll.organiser.link;
    const freeze = signFreeze(fromBase32(serverSecret), {
      manifestHash,
      steps: voters.length,
      head,
      time,
      request,
    });
    await club.db.query(
      `WITH part AS (INSERT INTO parts VALUES ($1, $2, 'freeze', $3, sha256($3)))
       UPDATE polls SET length = $2 + 1 WHERE id = $1`,
      [id, length, freeze],
    );
  }

  test("without the organiser's request does not verify", async () => {
    const poll = await pollWithVotes([ana, bo], { deadline: inHours(1) });
    const rewind = await backUp(club.db, poll.id);
    const { deadline = 0 } = await poll.progress();
    await forgeFreeze(poll, deadline - 1);
    await expect(poll.share(bo)).rejects.toMatchObject({
      code: "bad-record",
      details: { code: "too-early" },
    });

    await rewind();
    await forgeFreeze(
      poll,
      deadline - 1,
      bytesOf(await organiserRequest(poll.organiser, "delete")).subarray(-64),
    );
    await expect(poll.share(bo)).rejects.toMatchObject({
      code: "bad-record",
      details: { code: "bad-signature" },
    });

    // The forgery is sound in every other way.
    await rewind();
    await forgeFreeze(
      poll,
      deadline - 1,
      bytesOf(await organiserRequest(poll.organiser, "close")).subarray(-64),
    );
    expect((await poll.progress()).state).toBe("closing");
  });

  test("by a server whose clock runs ahead gets no share until the closer's own clock agrees", async () => {
    const poll = await pollWithVotes([ana, bo], { deadline: inHours(1) });
    const stored = await loadPoll(club.db, poll.id);
    const { deadline = 0 } = await poll.progress();
    const change = await core.accept(stored.verified, { kind: "tick" }, stored.serverSecret, deadline);
    await append(club.db, stored, change);

    await expect(poll.share(bo)).rejects.toMatchObject({ code: "too-early", origin: "device" });
    expect(await poll.progress()).toMatchObject({ state: "closing", shares: [] });
    skipHours(2);
    await poll.share(bo);
    expect((await poll.progress()).shares).toEqual([1]);
  });
});

test("low turnout gets no share, whatever the server calls the poll", async () => {
  const poll = await pollWithVotes([di]);
  await poll.close();
  await club.db.query("UPDATE polls SET state = 'closing' WHERE id = $1", [poll.id]);
  expect(await poll.listedFor(bo)).toMatchObject({ waitsFor: "share" });

  const proxy = await proxyFor(club);
  await expect(poll.share(bo, via(proxy, poll.links.observer))).rejects.toMatchObject({
    code: "no-quorum",
    origin: "device",
  });
  expect(proxy.seen.filter(({ body }) => body)).toEqual([]);
});

describe("a second head to close", () => {
  let phone: Member;
  beforeAll(async () => {
    phone = await onAnotherDevice(bo);
  });

  /** Bo shares for two votes. The server then takes that back, adds a third and freezes again. */
  async function frozenTwice(): Promise<MemberPoll> {
    const poll = await pollWithVotes([ana, bo]);
    const rewind = await backUp(club.db, poll.id);
    await poll.close();
    await poll.share(bo);
    await rewind();
    await poll.vote(di, "no");
    await poll.close();
    return poll;
  }

  test("is refused on the same device, by the freeze that it saw and by the head that it stored", async () => {
    const poll = await frozenTwice();
    await expect(poll.share(bo)).rejects.toMatchObject({ code: "freeze-contradicted", origin: "device" });
    await changeHistory(
      bo.device.store,
      poll.organiser.link.manifestHash,
      (history) => delete history.freeze,
    );
    await expect(poll.share(bo)).rejects.toMatchObject({ code: "second-head", origin: "device" });
    expect((await poll.progress()).shares).toEqual([]);
  });

  test("is refused on another device of the same account, also when asked again", async () => {
    const poll = await frozenTwice();
    expect(closeWarning(await poll.open(phone))).toBe("no-history");
    for (const _ of ["at first", "again"])
      await expect(poll.share(phone)).rejects.toMatchObject({ code: "second-head", origin: "device" });
    expect((await poll.progress()).shares).toEqual([]);
  });

  test("is refused to an organiser who closes alone, on another device of their account", async () => {
    const poll = await club.poll(bo, [ana, bo, cy, di], { quorum: 2 });
    for (const voter of [ana, cy]) await poll.vote(voter, "yes");
    const rewind = await backUp(club.db, poll.id);
    expect((await closeAsOrganiser(poll.organiser)).progress.state).toBe("decided");
    await rewind();
    await poll.vote(di, "no");
    const again = closeAsOrganiser(await asOrganiser(await poll.open(phone)));
    await expect(again).rejects.toMatchObject({ code: "second-head", origin: "device" });
  });

  test("is not won by rolling back the account's data, on a device that has seen the newer", async () => {
    const [old] = await club.db.query<{ data: unknown; data_revision: number }>(
      "SELECT data, data_revision FROM accounts WHERE id = $1",
      [bo.id],
    );
    const poll = await frozenTwice();
    await phone.readData();
    await club.db.query("UPDATE accounts SET data = $2, data_revision = $3 WHERE id = $1", [
      bo.id,
      old.data,
      old.data_revision,
    ]);
    await expect(poll.share(phone)).rejects.toMatchObject(
      refusal("data-rolled-back", "this device has seen revision"),
    );
    expect((await poll.progress()).shares).toEqual([]);
  });
});
