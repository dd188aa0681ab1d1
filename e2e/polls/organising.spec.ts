import { expect, test } from "../support/test.ts";

const inDays = (days) => new Date(Date.now() + days * 86_400_000).toISOString();

test("the organiser copies links, shows a QR code and downloads a mail merge", async ({ visit }) => {
  const organiser = await visit("/new", { permissions: ["clipboard-read", "clipboard-write"] });
  await organiser.fillPoll({ names: "" });
  await organiser.page.getByLabel("Load a CSV file").setInputFiles({
    name: "board.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(
      "\ufeffE-mail;Name\r\nAnn@Example.org;Ann\r\n\r\nbo@example.org;=1+1\r\n ann@example.org ;Ann\r\n",
    ),
  });
  await organiser.sees("Row 5 has the same address as row 2, so they are one seat.");
  await organiser.sees("2 seats");
  await organiser.createPoll();

  const link = await organiser.linkFor("Ann");
  await organiser.click("Copy link for Ann");
  await organiser.sees("Copied");
  expect(await organiser.page.evaluate(() => navigator.clipboard.readText())).toBe(link);
  await organiser.click("Show link for Ann");
  await expect(organiser.page.getByRole("img", { name: "QR code of Link for Ann" })).toBeVisible();
  await organiser.findsPageAccessible();
  await organiser.confirm("Done");

  const csv = await organiser.download("Download all as CSV");
  expect(csv).toContain(`"Ann","ann@example.org","${link}"`);
  expect(csv).toContain(`"'=1+1","bo@example.org"`);
});

test("weights, a veto and another fraction reach the voters in words", { tag: "@full" }, async ({
  visit,
}) => {
  const organiser = await visit("/new");
  await organiser.fillPoll({ names: "Ana, 3\nBo\nCy\nDee" });
  await organiser.page.getByLabel("Another fraction").check();
  await organiser.field("Fraction").fill("7/5");
  await organiser.sees("the fraction must be above zero and possible to reach");
  await organiser.field("Fraction").fill("60%");
  await organiser.field("Counted out of").selectOption("seats");
  await organiser.field("Allow abstaining").check();
  await organiser.page.getByText("Weights and vetoes").click();
  await organiser.field("Veto for Bo").check();
  await organiser.sees("The outcome can give votes away");
  await organiser.sees("“Passed” would show that Ana and Bo did not vote against.");
  await organiser.findsPageAccessible();
  await organiser.createPoll();

  const bo = await visit(await organiser.linkFor("Bo"));
  await bo.sees(/at least 60% of everyone invited vote yes.*by weight.*A no from Bo is a veto/);
  await bo.sees("(weight 3)");
  await bo.vote("Abstain");
});

test("a poll that cannot be made says why, and keeps what was typed", { tag: "@full" }, async ({ visit }) => {
  const organiser = await visit("/new");
  await organiser.fillPoll({ names: "Ana\nBo\nana" });
  await organiser.click("Create poll");
  await organiser.sees("Fix the list of names first.");
  await organiser.sees(/Row 3.*ana/);

  const names = Array.from({ length: 600 }, (_, index) => `Member ${index + 1}`);
  await organiser.field("Who is invited").fill(names.join("\n"));
  const refusal = organiser.page.getByRole("alert").filter({ hasText: "too large for its rule" });
  const fits = Number((await refusal.textContent()).match(/where (\d+) would fit/)[1]);
  expect(fits).toBeGreaterThanOrEqual(300);
  await organiser.field("Who is invited").fill(names.slice(0, fits).join("\n"));
  await expect(refusal).toHaveCount(0);

  await organiser.page.context().setOffline(true);
  await organiser.click("Create poll");
  await organiser.sees("The server cannot be reached");
  await organiser.page.context().setOffline(false);
  await organiser.createPoll();
  await organiser.sees(`0 of ${fits} have voted`);
});

test("extending and cancelling show on a voter's open page", async ({ visit, server }) => {
  const poll = await server.createPoll({ deadline: inDays(3) });
  const [organiser, bo] = [await visit(poll.organiser), await visit(poll.Bo)];
  await bo.sees("in 3 days");
  await organiser.click("Extend the deadline");
  await organiser.field("New deadline").fill(inDays(1).slice(0, 16));
  await organiser.click("Extend");
  await organiser.sees("A deadline can only be moved later.");
  await organiser.confirm("Go back");
  await organiser.click("Extend the deadline");
  await organiser.confirm("Extend");
  await bo.sees("in 6 days");

  await organiser.click("Cancel the poll");
  await organiser.confirm("Cancel the poll");
  await bo.seesHeading("Cancelled");
  await expect(bo.button("Yes")).toHaveCount(0);
  await bo.findsPageAccessible();
});

test("restarting corrects the list, keeps the rest and cancels the old poll", { tag: "@full" }, async ({
  visit,
  server,
}) => {
  const poll = await server.createPoll({
    seats: ["Lee, Ana", { name: "Bo", weight: 2 }, "Cyy"],
    questions: [{ rule: { kind: "motion", atLeast: "3/4", of: "voters", abstain: true } }],
  });
  const [organiser, bo] = [await visit(poll.organiser), await visit(poll.Bo)];
  await organiser.click("Restart with corrections");
  const names = organiser.field("Who is invited");
  await names.fill((await names.inputValue()).replace("Cyy", "Cy"));
  await organiser.createPoll("Cancel the old poll and create this one");
  await bo.seesHeading("Cancelled");

  const restarted = await server.tacit("poll", "show", await organiser.linkFor("Cy"));
  expect(restarted.seats.map(({ name, weight }) => [name, weight])).toEqual([
    ["Lee, Ana", 1],
    ["Bo", 2],
    ["Cy", 1],
  ]);
  expect(restarted.questions).toEqual((await server.tacit("poll", "show", poll.Bo)).questions);
});

test("deleting removes the poll for everyone", async ({ visit, server }) => {
  const poll = await server.createPoll();
  const [organiser, bo] = [await visit(poll.organiser), await visit(poll.Bo)];
  await bo.seesHeading("You are voting as Bo");
  await organiser.click("Delete the poll");
  await organiser.confirm("Delete the poll");
  await organiser.sees("Polls that you create or open will be listed here.");
  await bo.seesHeading("This poll is not here");
});

test("closing below the quorum opens nothing", async ({ visit, server }) => {
  const poll = await server.createPoll();
  await server.vote(poll.Ana, "yes");
  const organiser = await visit(poll.organiser);
  await organiser.click("Close the poll");
  await organiser.confirm("Close with no result");
  await organiser.seesHeading("No quorum");
  expect(await server.result(poll.Bo)).toEqual({ state: "no-quorum", turnout: 1, outcomes: null });
});

test("when everyone must vote, standing aside warns that it ends the poll", async ({ visit }) => {
  const organiser = await visit("/new");
  await organiser.fillPoll({ names: "Ana, Bo, Cy" });
  await organiser.page.getByLabel("Nobody objects").check();
  await organiser.page.getByLabel("Everyone must vote").check();
  await organiser.sees("“Passed” would show that nobody voted against.");
  await organiser.createPoll();

  const bo = await visit(await organiser.linkFor("Bo"));
  await bo.click("Stand aside");
  await bo.sees("the poll will end with no result");
  await bo.confirm("Stand aside");
  await bo.seesHeading("You stood aside");
  await organiser.seesHeading("No quorum");
});

test("a deadline set in Auckland is the same moment in Los Angeles", async ({ visit }) => {
  const organiser = await visit("/new", { timezoneId: "Pacific/Auckland" });
  await organiser.fillPoll({ names: "Ana, Bo" });
  await organiser.field("Deadline").fill("2099-09-27T02:30");
  await organiser.sees("That time does not exist in Pacific/Auckland");
  await organiser.field("Deadline").fill("2099-07-02T12:00");
  await organiser.sees(/2 Jul 2099, 12:00 GMT\+12, in [\d,]+ days/);
  await organiser.createPoll();

  const bo = await visit(await organiser.linkFor("Bo"), { timezoneId: "America/Los_Angeles" });
  await bo.sees("1 Jul 2099, 17:00 GMT-7");
});
