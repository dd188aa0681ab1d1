import { register } from "../support/member.ts";
import { Server } from "../support/server.ts";
import { expect } from "../support/test.ts";
import { addresses, pasted, registerAll, sendInvitations, startPoll, test } from "./board.ts";

test("a refused address is shown and corrected; one that may have arrived takes a restart", {
  tag: "@full",
}, async ({ visit, smtp }) => {
  const { Ana, Bo, Cy, Typo, Stranger } = addresses("Ana", "Bo", "Cy", "Typo", "Stranger");
  const { Ana: ana } = await registerAll(visit, smtp, { Ana });
  smtp.refuse(Typo, 550);
  await startPoll(ana, "Adopt the budget?", pasted({ Bo: Typo, Cy: Stranger }));
  await sendInvitations(ana);

  await ana.sees(new RegExp(`${Typo}: Could not be sent.*Mailbox unavailable`));
  await ana.findsPageAccessible();
  await ana.click("Fix the email to Bo");
  await ana.field("Address").fill(Bo.toUpperCase());
  await ana.findsPageAccessible();
  await ana.confirm("Send again");
  const bo = await visit((await smtp.next(Bo, "Please vote")).link);
  await bo.vote("Yes");
  await expect(ana.page.getByText("These emails have not gone out")).toHaveCount(0);

  const stranger = await visit((await smtp.next(Stranger, "Please vote")).link);
  await ana.click("Email to Cy");
  await ana.field("Address").fill(Cy);
  await ana.click("Fix and restart");
  await ana.seesHeading("Restart the poll");
  await sendInvitations(ana, "Cancel the old poll and create this one");
  await stranger.seesHeading("Cancelled");

  const again = await smtp.next(Bo, "Please vote again: Adopt the budget?");
  expect(again.text).toContain("The invitation for Cy went to the wrong address.");
  const cy = await visit((await smtp.next(Cy, "Please vote again")).link);
  await cy.sees("0 of 3 have voted");
  await cy.vote("No");
  expect(smtp.messages.filter(({ to, subject }) => to === Stranger && /again/.test(subject))).toEqual([]);
});

test("reminders go to those who have not voted, and a recipient can opt out", { tag: "@full" }, async ({
  visit,
  smtp,
}) => {
  const { Ana, Bo, Cy } = addresses("Ana", "Bo", "Cy");
  const { Ana: ana } = await registerAll(visit, smtp, { Ana });
  await startPoll(ana, "Adopt the budget?", `${Bo}, ${Cy},`);
  await sendInvitations(ana);
  await ana.vote("Yes");

  const cy = await visit((await smtp.next(Cy, "Please vote")).text.match(/http\S+opt-out#\S+/)[0]);
  await cy.seesHeading("Stop these emails?");
  await cy.findsPageAccessible();
  await cy.click("Stop these emails");
  await cy.seesHeading("You have opted out");

  const invitation = await smtp.next(Bo, "Please vote");
  await ana.click("Remind 2 people");
  expect((await smtp.next(Bo, "Reminder")).link).toBe(invitation.link);
  await ana.sees(`${Cy}: Has turned off email from here`);
  expect(
    smtp.messages.filter(({ to, subject }) => [Ana, Cy].includes(to) && /Reminder/.test(subject)),
  ).toEqual([]);
});

test("a list is saved as a group, whose people are invited to register", { tag: "@full" }, async ({
  visit,
  smtp,
}) => {
  const { Ana, Bo, Cy } = addresses("Ana", "Bo", "Cy");
  const { Ana: ana } = await registerAll(visit, smtp, { Ana });
  await startPoll(ana, "Adopt the budget?", `Name;E-Mail;Weight\nBo;${Bo};2\nCy;${Cy};`);
  await ana.click("Save as a group");
  await ana.field("Name of the group").fill("The board");
  await ana.field("Name of the group").press("Enter");
  await ana.findsPageAccessible();
  await ana.confirm("Save the group");
  await ana.seesHeading("New poll");

  await ana.page.goto("/groups");
  await ana.sees("3 people, 1 registered");
  await ana.click("Invite 2 people to register");
  await ana.sees("An invitation is on its way to 2 people");
  await ana.findsPageAccessible();
  const bo = await visit((await smtp.next(Bo, "Join The board")).link);
  await expect(bo.field("Email address")).toHaveValue(Bo);
  await register(visit, smtp, "Bo", Bo);

  await ana.page.reload();
  await ana.sees("3 people, 2 registered");
  await ana.page.getByRole("main").getByRole("link", { name: "New poll" }).click();
  const preview = ana.page.getByRole("list", { name: "3 seats" }).getByRole("listitem");
  await expect(preview).toContainText([/Ana \(you\).*Member/, /Bo \(weight 2\).*Member/, /Cy.*Emailed link/]);
  await ana.field("Email a link to those without an account").uncheck();
  await expect(preview.last()).toContainText("Link from you");
  await ana.field("Question").fill("Adopt the budget?");
  await sendInvitations(ana);
  await ana.sees(Cy);
  expect(await ana.download("Download all as CSV")).toContain(`"Cy","${Cy}","${await ana.linkFor("Cy")}"`);
});

test("with no mail server the Outbox page has the emails; an operator can turn samples off", {
  tag: "@full",
}, async ({ visit }) => {
  const server = await Server.start({ SAMPLE_POLLS: "off" });
  try {
    const ana = await visit(server.url);
    await ana.sees("Emails from this computer go to the Outbox.");
    await expect(ana.page.getByRole("link", { name: "Try it alone" })).toHaveCount(0);
    await ana.page.goto(`${server.url}/try`);
    await ana.sees("This server offers no sample polls");

    await ana.page.getByRole("link", { name: "Sign in" }).click();
    await ana.page.getByRole("link", { name: "Create an account" }).click();
    await ana.field("Email address").fill("ana@example.org");
    await ana.click("Email me a link");
    await ana.page.getByRole("link", { name: "Open the outbox" }).click();
    await ana.seesHeading("Outbox");
    await ana.sees("ana@example.org");
    await ana.findsPageAccessible();
    const link = await ana.page.locator('main a[href*="/account/"]').first().getAttribute("href");
    await ana.page.goto(link);
    await ana.seesHeading("Finish your account");
  } finally {
    await server.stop();
  }
});
