import { expect } from "@playwright/test";
import { checkPins, ownNumber, safetyNumber } from "../../client/account/pins.ts";
import {
  asPerson,
  enrol,
  newAddress,
  onAnotherDevice,
  registerMember,
  withNewKeys,
} from "../../tests/support/members.ts";
import {
  askForLink,
  fillSignIn,
  PASSWORD,
  register,
  saveRecoveryCode,
  seesSignedIn,
  signIn,
} from "../support/member.ts";
import { Server } from "../support/server.ts";
import { test } from "./test.ts";

const OTHER_PASSWORD = "gravel tulip mosaic lantern";

const follow = (person, name) => person.page.getByRole("link", { name, exact: true }).first().click();
const inDialog = (person, name) => person.dialog().getByRole("button", { name, exact: true }).click();

async function onAccountPage(visit, email, options = {}) {
  const person = await visit("/", options);
  await signIn(person, email);
  await follow(person, "Account");
  await person.seesHeading("People you know");
  return person;
}

test("registering, from an invitation's link to a remembered device", async ({ visit, smtp }) => {
  const email = newAddress("Ana");
  const requests = [];
  const ana = await visit(`/account/register#${new URLSearchParams({ email })}`, {
    prepare: (page) =>
      page.on("request", (request) => requests.push(`${request.url()} ${request.postData()}`)),
  });
  await expect(ana.field("Email address")).toHaveValue(email);
  await ana.findsPageAccessible();
  await ana.click("Email me a link");
  await expect(ana.heading("Check your email")).toBeFocused();
  await ana.findsPageAccessible();

  const { link } = await smtp.next(email);
  const scanner = await visit(link);
  await scanner.seesHeading("Finish your account");
  await ana.page.goto(link);
  await ana.field("Your name").fill("Ana <b>Ruiz</b>");
  await ana.field("Password").fill("password1");
  await ana.click("Create account");
  await ana.sees(/commonly used password|heavily used password|frequently used password/);
  await ana.findsPageAccessible();
  await ana.field("Password").fill(PASSWORD);
  await ana.field("Password").press("Enter");

  await ana.seesHeading("Save your recovery code");
  await expect(ana.button("Continue")).toBeDisabled();
  await ana.findsPageAccessible();
  const file = await ana.download("Download");
  const code = await saveRecoveryCode(ana);
  expect(file).toContain(code);
  expect(requests.filter((request) => request.includes(PASSWORD) || request.includes(code))).toEqual([]);

  await ana.page.goto("/account");
  await ana.sees("Ana <b>Ruiz</b>");
  await ana.sees("Nobody yet");
  await ana.findsPageAccessible();
  expect(await ana.page.evaluate(() => document.cookie)).toBe("");

  await scanner.page.reload();
  await scanner.seesHeading("This link no longer works");
  await scanner.findsPageAccessible();
});

test("a second device, a new password, and signing out everywhere", { tag: "@full" }, async ({
  visit,
  smtp,
}) => {
  const email = newAddress("Bo");
  const phone = await register(visit, smtp, "Bo", email);
  const laptop = await visit("/account");
  await laptop.field("Remember this device").uncheck();
  await fillSignIn(laptop, email, "not it");
  await laptop.sees("The address or the password is wrong");
  await laptop.findsPageAccessible();
  await fillSignIn(laptop, email);
  await seesSignedIn(laptop);
  expect(await laptop.page.context().cookies()).toMatchObject([
    { expires: -1, httpOnly: true, sameSite: "Strict" },
  ]);

  await follow(laptop, "Account");
  await laptop.click("Change password");
  await laptop.field("Current password").fill(PASSWORD);
  await laptop.field("New password").fill(OTHER_PASSWORD);
  await laptop.findsPageAccessible();
  await laptop.confirm("Change password");
  await laptop.sees("Your password is changed.");
  await phone.page.goto("/account");
  await phone.seesHeading("Sign in");
  await signIn(phone, email, OTHER_PASSWORD);

  await laptop.click("Sign out everywhere");
  await laptop.confirm("Sign out everywhere");
  await laptop.seesHeading("Sign in");
  await phone.page.goto("/account");
  await phone.seesHeading("Sign in");
});

test("a new recovery code brings back the keys, and losing it makes new ones", { tag: "@full" }, async ({
  visit,
  smtp,
  server,
}) => {
  const { member, recoveryCode: firstCode } = await enrol(server.url, smtp, "Cy");
  const cy = await onAccountPage(visit, member.email);
  await cy.click("New recovery code");
  await cy.field("Password").fill(PASSWORD);
  await cy.click("Make a new code");
  const code = await saveRecoveryCode(cy);

  async function openReset() {
    await cy.page.goto("/account");
    await cy.click("Sign out");
    await follow(cy, "Forgot your password?");
    await cy.seesHeading("Reset your password");
    await askForLink(cy, member.email);
    await cy.page.goto((await smtp.next(member.email, "Reset")).link);
    await cy.field("New password").fill(OTHER_PASSWORD);
  }

  await openReset();
  for (const [wrong, problem] of [
    [code.slice(1), "typing mistake"],
    [firstCode, "not this account's recovery code"],
  ]) {
    await cy.field("Recovery code").fill(wrong);
    await cy.click("Reset password");
    await cy.sees(problem);
  }
  await cy.field("Recovery code").fill(code.toLowerCase());
  await cy.click("Reset password");
  expect(await saveRecoveryCode(cy)).not.toBe(code);
  expect((await onAnotherDevice(member, OTHER_PASSWORD)).identity).toBe(member.identity);

  await openReset();
  await cy.page.getByLabel("I have lost it").check();
  await cy.sees("you lose your seat and your place as a closer");
  await expect(cy.button("Reset password")).toBeDisabled();
  await cy.findsPageAccessible();
  await cy.field("I understand, make new keys").check();
  await cy.click("Reset password");
  await saveRecoveryCode(cy);
  expect((await onAnotherDevice(member, OTHER_PASSWORD)).identity).not.toBe(member.identity);
});

test("comparing a safety number, and accepting a changed key", { tag: "@full" }, async ({
  visit,
  smtp,
  server,
}) => {
  const [member, ed] = [
    await registerMember(server.url, smtp, "Di"),
    await registerMember(server.url, smtp, "Ed"),
  ];
  await checkPins(member, [asPerson(ed)]);
  const di = await onAccountPage(visit, member.email);
  const number = di.dialog().getByRole("figure");
  await expect(di.page.getByRole("figure", { name: "Your own number" })).toHaveText(await ownNumber(member));
  await di.click("Safety number with Ed");
  await expect(number).toHaveText(await safetyNumber(ed, asPerson(member)));
  await di.findsPageAccessible();
  await di.confirm("It is the same");
  await di.sees(/^Compared$/);

  const renewed = await withNewKeys(ed, smtp);
  await checkPins(member, [asPerson(renewed)]);
  await di.page.reload();
  await di.click("Review the new key of Ed");
  await expect(di.button("Go back")).toBeFocused();
  await di.confirm("Keep the old key");
  await di.sees(/^Compared$/);

  expect((await checkPins(member, [asPerson(renewed)])).changed).toHaveLength(1);
  await di.page.reload();
  await di.sees("Key changed");
  await di.findsPageAccessible();
  await di.click("Review the new key of Ed");
  await di.seesHeading("Stop: Ed has a different key");
  await expect(number.getByRole("strong")).toHaveText(await ownNumber(renewed));
  await di.findsPageAccessible();
  await di.confirm("I have compared it, accept the new key");
  await di.sees(/^Compared$/);
  expect((await checkPins(member, [asPerson(renewed)])).changed).toEqual([]);
});

test("with storage and cookies blocked, signing in lasts for the page, and deleting needs the password", {
  tag: "@full",
}, async ({ visit, smtp, server }) => {
  const member = await registerMember(server.url, smtp, "Flo");
  const flo = await onAccountPage(visit, member.email, {
    prepare: (page) =>
      page.addInitScript(() => {
        indexedDB.open = () => {
          throw new DOMException("blocked", "SecurityError");
        };
      }),
  });
  expect(await flo.page.context().cookies()).toEqual([]);
  await flo.click("Delete account");
  await flo.field("Password").fill("not it");
  await inDialog(flo, "Delete for good");
  await flo.sees("password is wrong");
  await flo.field("Password").fill(PASSWORD);
  await flo.confirm("Delete for good");
  await flo.sees("This browser blocks storage");
  await expect(onAnotherDevice(member)).rejects.toMatchObject({ code: "wrong-password" });
});

test("a waiting tab notices a sign-in from another", { tag: "@full" }, async ({ visit, smtp, server }) => {
  const { email } = await registerMember(server.url, smtp, "Gus");
  const gus = await visit("/account/sign-in");
  const waiting = await gus.page.context().newPage();
  await waiting.goto("/");
  await expect(waiting.getByRole("banner").getByRole("link", { name: "Sign in" })).toBeVisible();
  await signIn(gus, email);
  await waiting.evaluate(() => dispatchEvent(new Event("focus")));
  await seesSignedIn({ page: waiting });
});

test("a voter with a link downloads nothing for accounts", async ({ visit, server }) => {
  const requests = [];
  const ana = await visit((await server.createPoll()).Ana, {
    prepare: (page) => page.context().on("request", (request) => requests.push(request.url())),
  });
  await ana.vote("Yes");
  expect(requests.filter((url) => url.endsWith(".wasm"))).toHaveLength(1);
  expect(requests.filter((url) => /vault|\/account/i.test(url))).toEqual([]);
});

test("without a mail server, the page points to the outbox", { tag: "@full" }, async ({ visit }) => {
  const local = await Server.start();
  try {
    const person = await visit(`${local.url}/account/register`);
    await askForLink(person, "ana@example.org");
    await follow(person, "Open the outbox");
    await person.sees("Confirm your address for Tacit");
  } finally {
    await local.stop();
  }
});
