// Shares, backups and bans, through the real server.
import { base64urlnopad } from "@scure/base";
import { beforeAll, describe, expect, it } from "vitest";
import { call } from "../../client/http.ts";
import { outboxOf } from "../../client/mail/outbox.ts";
import { answerRun, proposeReshare, requestSignature, restoreKeys } from "../../client/sign/actions.ts";
import { keyText, readKey } from "../../client/sign/keyring.ts";
import { historyOf, listOpenRuns, readRun } from "../../client/sign/views.ts";
import { backupRoutes, MAX_BACKUPS } from "../../server/api/backups.ts";
import { databases } from "../../server/testing/databases.ts";
import { cheapPasswords, mailingServerForSuite, wholeDatabase } from "../support/accounts.ts";
import { onAnotherDevice, registerMember, withNewKeys } from "../support/members.ts";
import { mailboxOf, modules, roomOf, takeTurns, withDevice } from "../support/rooms.ts";
import {
  accountsOf,
  approve,
  carryOut,
  isAcceptedOutside,
  keyOf,
  makeKey,
  signWith,
  viewOf,
} from "../support/signing.ts";

cheapPasswords();

const text = (value) => ({ kind: "text", text: value });

describe.each(databases)("keeping keys on $name", (database) => {
  const site = mailingServerForSuite(database);
  const newcomer = async (name) => withDevice(await registerMember(site.url, site.smtp, name));
  let [ana, bo, cy, room] = [];
  beforeAll(async () => {
    [ana, bo, cy] = await Promise.all(["Ana", "Bo", "Cy"].map(newcomer));
    ({ room } = await roomOf([ana, bo, cy]));
  });

  async function newDeviceOf({ member }) {
    const mailbox = mailboxOf(await onAnotherDevice(member));
    await restoreKeys(mailbox);
    return mailbox;
  }

  async function backedUp({ member }, key) {
    const id = keyText(key);
    const { sealed } = await member.call(backupRoutes.read, { id });
    return JSON.parse(await member.device.vault.openRecord(sealed, member.keys.secrets.data, `backup-${id}`));
  }

  it.each(["bls", "ed25519"])("a %s co-signer visits once, and the key has a history", async (scheme) => {
    const key = await makeKey([ana, bo, cy], room, scheme, 2);
    const id = await requestSignature(ana, key, { subject: text("one visit") });
    await ana.flush();
    expect((await readRun(ana, id)).waitingFor.sort()).toEqual(accountsOf([bo, cy]).sort());
    await approve(cy, room, id);
    await ana.sync();
    expect(await isAcceptedOutside(await viewOf(ana, id), Buffer.from("one visit"))).toBe(true);
    expect((await historyOf(ana, key, 10)).map(({ view }) => view.kind)).toEqual(["request", "dealing"]);
    expect(await listOpenRuns(ana)).toEqual([]);
  });

  it("restores a share on a new device, from a backup that the server cannot read", async () => {
    const key = await makeKey([ana, bo, cy], room, "p256", 2);
    expect(await keyOf(bo, key)).toMatchObject({ hasShare: true, isBackedUp: true });
    const record = await bo.records.read((records) => readKey(records, key));
    expect(await backedUp(bo, key)).toEqual({ version: 1, key: record });
    const stored = await wholeDatabase(site.db);
    for (const encoding of ["base64url", "utf8"])
      expect(stored).not.toContain(Buffer.from(record, encoding).toString("hex").slice(400, 464));

    const phone = await newDeviceOf(bo);
    expect(
      await isAcceptedOutside(
        await signWith([cy, phone], key, text("from the phone")),
        Buffer.from("from the phone"),
      ),
    ).toBe(true);

    await site.db.query("DELETE FROM backups WHERE account = $1", [bo.member.id]);
    await restoreKeys(bo);
    expect(await backedUp(bo, key)).toEqual({ version: 1, key: record });
  });

  it("starts again with others when a signer goes silent", async () => {
    const key = await makeKey([ana, bo, cy], room, "secp256k1", 2);
    const id = await requestSignature(ana, key, { subject: text("again") });
    await ana.flush();
    await approve(bo, room, id);
    await ana.sync();
    await approve(cy, room, id);
    await takeTurns([ana, cy], 2);
    expect((await readRun(ana, id)).waitingFor).toEqual([bo.member.id]);
    await answerRun(ana, room, id, { kind: "restart" });
    await takeTurns([ana, cy], 3);
    expect(await viewOf(ana, id)).toMatchObject({
      attempt: 2,
      status: { kind: "done" },
      signers: accountsOf([ana, cy]).sort(),
    });
  });

  it("bans a cheater for good, on every device, before telling anyone", async () => {
    const key = await makeKey([ana, bo, cy], room, "secp256k1", 2);
    const laptop = await newDeviceOf(ana);
    const id = await requestSignature(cy, key, { subject: text("probe") });
    const meanwhile = await requestSignature(cy, key, { subject: text("meanwhile") });
    await cy.flush();
    await approve(ana, room, id);
    await approve(laptop, room, meanwhile);
    await cy.collectAll();
    await cy.records.change(async (records) => {
      const probe = (await outboxOf(records, room)).messages.find(({ to }) => to === ana.member.id);
      const bytes = base64urlnopad.decode(probe.body);
      // In many columns of the OT extension, so that some secret bit is sure to be set.
      for (let index = 1000; index < 9000; index += 81) bytes[index] ^= 1;
      probe.body = base64urlnopad.encode(bytes);
    });
    await takeTurns([cy, ana], 1);
    expect((await viewOf(ana, id)).attemptFailure).toMatchObject({ culprit: cy.member.id, isBanned: true });
    await takeTurns([laptop, cy], 3);
    expect((await viewOf(cy, meanwhile)).signature).toBeUndefined();

    await carryOut(
      [bo, ana, cy],
      room,
      await proposeReshare(bo, key, { threshold: 2, holders: accountsOf([ana, bo, cy]) }),
    );
    const phone = await newDeviceOf(ana);
    const retry = await requestSignature(cy, key, { subject: text("probe again") });
    await cy.flush();
    for (const device of [ana, phone])
      await expect(approve(device, room, retry)).rejects.toMatchObject({ code: "banned" });
    expect((await signWith([phone, bo], key, text("without Cy"))).signature).toBeDefined();
  });

  it("takes a share out of the backup when its holder is reshared out", async () => {
    const key = await makeKey([ana, bo, cy], room, "ed25519", 2);
    await carryOut(
      [ana, bo],
      room,
      await proposeReshare(ana, key, { threshold: 2, holders: accountsOf([ana, bo]) }),
    );
    await cy.sync();
    expect(await modules.sign.describeKey((await backedUp(cy, key)).key, cy.member.id)).toMatchObject({
      hasShare: false,
    });
  });

  it("keeps backups to their account, in order, within a limit, and only while its keys last", async () => {
    const di = await registerMember(site.url, site.smtp, "Di");
    const backup = { id: "a".repeat(104), revision: 1, sealed: "AQAA" };
    await di.call(backupRoutes.write, backup);
    await expect(di.call(backupRoutes.write, backup)).rejects.toMatchObject({ code: "stale-data" });
    await expect(ana.member.call(backupRoutes.read, { id: backup.id })).rejects.toMatchObject({
      code: "unknown-key",
    });
    await expect(call({ server: site.url }, backupRoutes.list, {})).rejects.toMatchObject({
      code: "signed-out",
    });
    await expect(restoreKeys(mailboxOf(di))).rejects.toMatchObject({ code: "bad-seal" });

    await site.db.query("INSERT INTO backups SELECT $1, n::text, 1, '' FROM generate_series(2, $2::int) n", [
      di.id,
      MAX_BACKUPS,
    ]);
    await expect(di.call(backupRoutes.write, { ...backup, id: "b".repeat(104) })).rejects.toMatchObject({
      code: "too-many",
    });
    await di.call(backupRoutes.write, { ...backup, revision: 2 });
    expect(await (await withNewKeys(di, site.smtp)).call(backupRoutes.list, {})).toEqual({ backups: [] });
  });
});
