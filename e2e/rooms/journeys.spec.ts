import { addresses, registerAll, sendInvitations, test } from "../members/board.ts";
import { expect } from "../support/test.ts";
import { GROUP, goAway, join, link, openDevices, say, startGroup, texts, thread } from "./group.ts";

test("three members talk and start a poll, never online together", async ({ visit, smtp }) => {
  const emails = addresses("Ana", "Bo", "Cy");
  const { Ana: ana, Bo: bo, Cy: cy } = await registerAll(visit, smtp, emails);
  for (const person of [bo, cy]) {
    await openDevices(person);
    await goAway(person);
  }
  const said = ["Shall we <b>buy</b> a shed?", "Let us vote on it.", "Voted."];

  const address = await startGroup(ana, { Bo: emails.Bo, Cy: emails.Cy });
  await say(ana, said[0]);
  await goAway(ana);

  await join(bo);
  await expect(texts(bo)).toHaveText([said[0]]);
  await say(bo, said[1]);
  await link(bo, "New poll").click();
  await bo.field("Question").fill("Buy a shed?");
  await expect(bo.field(`Post this poll in the discussion of ${GROUP}`)).toBeChecked();
  await sendInvitations(bo);
  await bo.vote("Yes");
  await goAway(bo);

  await join(cy);
  await say(cy, said[2]);
  await expect(thread(cy)).toContainText("Buy a shed?");
  await link(cy, "Open the poll").click();
  await cy.vote("No");
  const poll = cy.page.url();
  await goAway(cy);

  await ana.page.goto("/");
  await ana.sees("3 new");
  await link(ana, GROUP).click();
  expect(ana.page.url()).toBe(address);
  await expect(texts(ana)).toHaveText(said);
  await link(ana, "Open the poll").click();
  await ana.click("Yes");
  await ana.seesHeading("Passed");
  await goAway(ana);

  const fetched = [];
  cy.page.context().on("request", (request) => fetched.push(request.url()));
  await cy.page.goto(poll);
  await cy.seesHeading("Passed");
  expect(fetched.filter((url) => /\/assets\/lean-worker-/.test(url))).not.toEqual([]);
  expect(fetched.filter((url) => /\/(signal|lots|worker)[-_]|\/devices/.test(url))).toEqual([]);
});

test("a visitor plays a whole group, and sees what the server would", { tag: "@full" }, async ({ visit }) => {
  const visitor = await visit("/try/group");
  const calls = [];
  visitor.page.on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
  const server = visitor.page.getByRole("region", { name: "What the server sees" });
  const become = (name) => visitor.click(`${name} Away`);

  await say(visitor, "The key is under the mat");
  await expect(server.getByRole("list", { name: "Envelopes waiting" })).toHaveText(/Ana: 0Bo: 3Cy: 3/);
  await expect(server.locator("ol > li").first()).toHaveText(/For (Bo and Cy|Cy and Bo)\d+ bytes[\w-]{64}/);
  await visitor.click("Remove Cy");
  await expect(visitor.button("Invite Cy again")).toBeEnabled();
  await say(visitor, "I have moved it");
  await visitor.click("Draw lots");
  await visitor.confirm("Start the draw");
  await visitor.sees("Waiting for Bo");

  await become("Cy");
  await visitor.sees("You are no longer in this group");
  await expect(thread(visitor)).not.toContainText("I have moved it");

  await become("Bo");
  await expect(texts(visitor)).toHaveText([/Welcome/, "The key is under the mat", "I have moved it"]);
  await visitor.click("Take part");
  await visitor.sees("Waiting for Ana");
  await become("Ana");
  await visitor.sees("Round 3 of 3");
  await become("Bo");
  const result = await thread(visitor).getByText("The lot fell on").textContent();
  expect(result).toMatch(/on (Ana|Bo)$/);
  await become("Ana");
  await visitor.sees(result);
  expect(calls).toEqual([]);
});
