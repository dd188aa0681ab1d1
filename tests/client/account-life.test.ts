import { inspect } from "node:util";
import { describe, expect, test } from "vitest";
import {
  changePassword,
  deleteAccount,
  replaceRecoveryCode,
  signOut,
  signOutEverywhere,
} from "../../client/account/manage.ts";
import { currentMember } from "../../client/account/member.ts";
import { checkPins } from "../../client/account/pins.ts";
import { register, resetPassword } from "../../client/account/register.ts";
import { signIn } from "../../client/account/sign-in.ts";
import { readSignIn } from "../../client/account/sign-ins.ts";
import { databases } from "../../server/testing/databases.ts";
import { mailingServerForSuite, sessionHeaders, watchRequests, wholeDatabase } from "../support/accounts.ts";
import {
  asPerson,
  emailedLink,
  enrol,
  memberDevice,
  newAddress,
  onAnotherDevice,
  PASSWORD,
  registerMember,
  vault,
  withNewKeys,
} from "../support/members.ts";

const OTHER_PASSWORD = "gravel tulip mosaic lantern";

function fromBase32(text: string): Buffer {
  const bits = [...text].map((letter) =>
    "abcdefghijklmnopqrstuvwxyz234567".indexOf(letter).toString(2).padStart(5, "0"),
  );
  return Buffer.from(
    bits
      .join("")
      .match(/.{8}/g)
      .map((byte) => Number.parseInt(byte, 2)),
  );
}

describe.each(databases)("on $name", (database) => {
  const site = mailingServerForSuite(database);
  const newMember = (name = "Ana") => registerMember(site.url, site.smtp, name);
  const reopened = (member) => currentMember(member.device, site.url);
  const resetLink = ({ email }) => emailedLink(site.url, site.smtp, "reset", email);
  const reset = (link, recoveryCode, password = OTHER_PASSWORD) =>
    resetPassword(memberDevice(), link, { recoveryCode, password });

  test("a member has the same keys on the next visit and on another device", async () => {
    const ana = await newMember();
    expect(new Set(Object.values(ana.keys.secrets)).size).toBe(4);
    for (const purpose of ["seat", "closer"] as const) {
      expect(await ana.device.core.memberOf(ana.credentials[purpose], purpose)).toEqual({
        account: ana.id,
        identity: ana.identity,
      });
    }
    const typedCarelessly = { email: ` ${ana.email.toUpperCase()} `, password: PASSWORD };
    for (const again of [
      await reopened(ana),
      await signIn(memberDevice(), `${site.url}/`, typedCarelessly),
    ]) {
      expect([again.name, again.server, again.keys]).toEqual(["Ana", site.url, ana.keys]);
    }
    expect(inspect(ana, { depth: 9 })).not.toContain(ana.secrets.seat);
  });

  test("a device with no sign-in asks neither the server nor the vault", async () => {
    const sent = watchRequests();
    expect(await currentMember({ ...memberDevice(), vault: undefined }, site.url)).toBeUndefined();
    expect(sent).toEqual([]);
  });

  test("a weak password or bad name is refused with the reason, and the link still works", async () => {
    const email = "zbigniew.okonkwo-hale@example.org";
    const link = await emailedLink(site.url, site.smtp, "register", email);
    const attempt = (password, name = "Ana") => register(memberDevice(), link, { name, password });
    await expect(attempt("password1")).rejects.toThrow(/too easy to guess.*used password/);
    for (const weak of ["", "Summer2024!", "qwertyuiopasdfghjkl", "a".repeat(5000), email]) {
      await expect(attempt(weak)).rejects.toMatchObject({ code: "weak-password" });
    }
    for (const name of [" ", "A\nB", "A\u202eB", "A\u200bB", "\u200d", "x".repeat(101)]) {
      await expect(attempt(PASSWORD, name)).rejects.toMatchObject({ code: "bad-name" });
    }
    expect((await attempt(PASSWORD, ` ${"🙂".repeat(100)} `)).member.name).toBe("🙂".repeat(100));
  });

  test("an accent counts the same however the keyboard spells it", async () => {
    const password = "crème brûlée under a walnut";
    const link = await emailedLink(site.url, site.smtp, "register", newAddress("Zoë"));
    const { member } = await register(memberDevice(), link, {
      name: "Zoë",
      password: password.normalize("NFD"),
    });
    expect((await onAnotherDevice(member, password.normalize("NFC"))).id).toBe(member.id);
  });

  test("a new password keeps the keys and the recovery code, and ends the other sessions", async () => {
    const { member: ana, recoveryCode } = await enrol(site.url, site.smtp, "Ana");
    const laptop = await onAnotherDevice(ana);
    await expect(changePassword(ana, "not it", OTHER_PASSWORD)).rejects.toMatchObject({
      code: "wrong-password",
    });
    await expect(changePassword(ana, PASSWORD, "letmein")).rejects.toMatchObject({ code: "weak-password" });
    expect(await reopened(laptop)).toBeDefined();

    await changePassword(ana, PASSWORD, OTHER_PASSWORD);
    expect(await reopened(ana)).toBeDefined();
    expect(await reopened(laptop)).toBeUndefined();
    await expect(onAnotherDevice(ana)).rejects.toMatchObject({ code: "wrong-password" });
    expect((await onAnotherDevice(ana, OTHER_PASSWORD)).keys).toEqual(ana.keys);
    expect((await reset(await resetLink(ana), recoveryCode)).member.keys).toEqual(ana.keys);
  });

  test("the recovery code keeps keys and data, and works once", async () => {
    const { member: ana, recoveryCode } = await enrol(site.url, site.smtp, "Ana");
    await ana.changeData(({ polls }) => Object.assign(polls, { kept: { closedHead: "head" } }));
    const link = await resetLink(ana);
    await expect(reset(link, recoveryCode.slice(1))).rejects.toMatchObject({ code: "mistyped-code" });
    await expect(reset(link, "")).rejects.toMatchObject({ code: "mistyped-code" });
    await expect(reset(link, await vault.exportNewRecoveryCode())).rejects.toMatchObject({
      code: "wrong-recovery-code",
    });

    const next = await reset(link, recoveryCode.toLowerCase().replaceAll("-", " "));
    expect(next.member.keys).toEqual(ana.keys);
    expect((await next.member.readData()).polls).toEqual({ kept: { closedHead: "head" } });
    expect(await reopened(ana)).toBeUndefined();
    await expect(onAnotherDevice(ana)).rejects.toMatchObject({ code: "wrong-password" });
    await expect(reset(link, next.recoveryCode)).rejects.toMatchObject({ code: "link-expired" });
    await expect(reset(await resetLink(ana), recoveryCode)).rejects.toMatchObject({
      code: "wrong-recovery-code",
    });
  });

  test("a new recovery code needs the password, and replaces the old one", async () => {
    const { member: ana, recoveryCode } = await enrol(site.url, site.smtp, "Ana");
    await expect(replaceRecoveryCode(ana, "not it")).rejects.toMatchObject({ code: "wrong-password" });
    const replacement = await replaceRecoveryCode(ana, PASSWORD);
    const link = await resetLink(ana);
    await expect(reset(link, recoveryCode)).rejects.toMatchObject({ code: "wrong-recovery-code" });
    expect((await reset(link, replacement)).member.keys).toEqual(ana.keys);
  });

  test("a reset by email alone gives the account new keys and empty data, and others are warned", async () => {
    const [ana, bo] = [await newMember(), await newMember("Bo")];
    await checkPins(ana, [asPerson(bo)]);
    await checkPins(bo, [asPerson(ana)]);

    const renewed = await withNewKeys(ana, site.smtp);
    expect([renewed.id, renewed.name]).toEqual([ana.id, "Ana"]);
    expect(new Set([ana, renewed].flatMap(({ keys }) => Object.values(keys.secrets))).size).toBe(8);
    expect(
      await site.db.query(
        "SELECT identity, seat_credential AS seat, closer_credential AS closer FROM accounts WHERE id = $1",
        [ana.id],
      ),
    ).toEqual([{ identity: renewed.identity, ...renewed.credentials }]);
    await expect(ana.readData()).rejects.toMatchObject({ code: "signed-out" });
    const onOldDevice = await signIn(ana.device, site.url, { email: ana.email, password: PASSWORD });
    expect(await onOldDevice.readData()).toEqual({ version: 1, pins: [], polls: {} });
    expect((await checkPins(bo, [asPerson(renewed)])).changed).toHaveLength(1);
  });

  test("signing out ends one session; signing out everywhere leaves a lost device nothing to open", async () => {
    const ana = await newMember();
    const [laptop, lost] = [await onAnotherDevice(ana), await onAnotherDevice(ana)];
    const sessions = () => site.db.query("SELECT 1 FROM sessions WHERE account_id = $1", [ana.id]);
    await signOut(laptop);
    expect(await readSignIn(laptop.device.store, site.url)).toBeUndefined();
    expect(await sessions()).toHaveLength(2);

    await signOutEverywhere(ana);
    expect(await sessions()).toEqual([]);
    expect(Object.keys(await readSignIn(lost.device.store, site.url))).toEqual(["deviceKey", "cookie"]);
    expect(await reopened(lost)).toBeUndefined();
    expect(await readSignIn(lost.device.store, site.url)).toBeUndefined();
  });

  test("an ended session does not take a newer sign-in on the device with it", async () => {
    const ana = await newMember();
    await signOutEverywhere(await onAnotherDevice(ana));
    await signIn(ana.device, site.url, { email: ana.email, password: PASSWORD });
    await expect(ana.readData()).rejects.toMatchObject({ code: "signed-out" });
    expect(await reopened(ana)).toBeDefined();
  });

  test("deletion needs the password, leaves no row, and frees the address", async () => {
    const ana = await newMember();
    await resetLink(ana);
    await expect(deleteAccount(ana, "not it")).rejects.toMatchObject({ code: "wrong-password" });
    await deleteAccount(ana, PASSWORD);
    expect(await wholeDatabase(site.db)).not.toContain(ana.id);
    expect(await site.db.query("SELECT 1 FROM account_links WHERE email = $1", [ana.email])).toEqual([]);
    await expect(onAnotherDevice(ana)).rejects.toMatchObject({ code: "wrong-password" });
    expect((await registerMember(site.url, site.smtp, "Ana", ana.email)).id).not.toBe(ana.id);
  });

  test("no secret reaches the wire, and no login key, cookie or link the database", async () => {
    const sent = watchRequests();
    const first = await enrol(site.url, site.smtp, "Ana");
    const laptop = await onAnotherDevice(first.member);
    await laptop.changeData(({ polls }) =>
      Object.assign(polls, { poll: { organiserLink: "/poll/kept-link" } }),
    );
    await changePassword(laptop, PASSWORD, OTHER_PASSWORD);
    const secondCode = await replaceRecoveryCode(laptop, OTHER_PASSWORD);
    const last = await reset(await resetLink(laptop), secondCode, PASSWORD);
    const unusedLink = await resetLink(laptop);

    const codes = [first.recoveryCode, secondCode, last.recoveryCode];
    const { salt } = await sent
      .find(({ url }) => url.includes("/salt"))
      .answer.clone()
      .json();
    const { deviceKey } = await readSignIn(last.member.device.store, site.url);
    const unlocks = await Promise.all([
      ...[PASSWORD, OTHER_PASSWORD].map((password) =>
        vault.passwordUnlock(password, laptop.email, Buffer.from(salt, "hex")),
      ),
      ...codes.map((code) => vault.recoveryUnlock(code)),
      vault.deviceUnlock(deviceKey),
    ]);
    const keys = [
      ...Object.values(laptop.keys.secrets),
      deviceKey,
      ...unlocks.map(({ wrapping }) => wrapping),
    ];
    const texts = [
      PASSWORD,
      OTHER_PASSWORD,
      "kept-link",
      ...codes,
      ...codes.map((code) => code.replaceAll("-", "")),
    ];
    const logins = unlocks.map(({ login }) => login);
    const tokens = [unusedLink.token, (await sessionHeaders(last.member)).Cookie.split("=")[1]];

    /** Looks in the text, and in whatever it holds as base64 or hexadecimal. */
    const foundIn = (text: string, secrets: (string | Buffer)[]) => {
      const decoded = (pattern, encoding) =>
        (text.match(pattern) ?? []).map((word) => Buffer.from(word, encoding));
      const everything = Buffer.concat([
        Buffer.from(text),
        ...decoded(/[\w-]{12,}/g, "base64url"),
        ...decoded(/[\da-f]{12,}/g, "hex"),
      ]);
      return secrets.filter((secret) => everything.includes(secret));
    };
    const neverShared = [...texts, ...keys, ...keys.map(fromBase32)];
    const wire = JSON.stringify(
      await Promise.all(sent.map(async ({ answer, ...request }) => [request, await answer.text()])),
    );
    const stored = await wholeDatabase(site.db);
    expect(foundIn(wire, neverShared)).toEqual([]);
    expect(foundIn(wire, logins)).toEqual(logins);
    expect(foundIn(sent.map(({ url }) => url).join(" "), [...logins, ...tokens, "example.org"])).toEqual([]);
    expect(foundIn(stored, [...neverShared, ...logins, ...logins.map(fromBase32), ...tokens])).toEqual([]);
    expect(foundIn(stored, [fromBase32(laptop.identity)])).toHaveLength(1);
  });
});
