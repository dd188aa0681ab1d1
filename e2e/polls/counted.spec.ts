import path from "node:path";
import { nodeDevice } from "../../cli/device.ts";
import { call } from "../../client/http.ts";
import { PollSession } from "../../client/polls/session.ts";
import { holdSeat } from "../../client/polls/vote.ts";
import { pollRoutes } from "../../server/api/polls.ts";
import { expect, test } from "../support/test.ts";

const FULL = { tag: "@full" };
const counted = (rule, changes = {}) => ({ counted: true, questions: [{ rule }], ...changes });
const PLACES = { kind: "pick-one", options: ["yes", "constructor", "Lisbon"] };
const numbered = (seats) => Array.from({ length: seats }, (_, seat) => `Voter ${seat + 1}`);
const row = (person, name) => person.page.getByRole("row", { name });

test("a vote is changed, and the totals count only the last", async ({ visit, server }) => {
  const poll = await server.createPoll(counted(PLACES, { seats: ["Ana", "Bo"] }));
  await server.vote(poll.Ana, "Lisbon");
  const bo = await visit(poll.Bo);
  await bo.sees("Everyone will learn the total for each option.");
  await bo.sees("You may vote again until the poll closes");
  await expect(bo.button("constructor")).toBeVisible();
  await bo.vote("yes");
  await bo.click("Change my vote");
  await bo.vote("Lisbon");
  await bo.sees("8 ballots left");

  await bo.page.goto(poll.organiser);
  await bo.sees("The poll now waits for you");
  await bo.click("Close the poll");
  await bo.confirm("Close and open the outcome");
  await bo.seesHeading("Lisbon wins");
  await expect(bo.page.getByRole("row")).toHaveText(["yes0", "constructor0", "Lisbon2"]);
  await bo.sees("with every ballot checked");
  expect(await bo.download("Download CSV")).toContain(`"Lisbon","",2\r\n`);
  await bo.page.goto("/");
  await bo.sees("Lisbon wins");
});

test(
  "a ballot from another device replaces this one, until none are left",
  FULL,
  async ({ visit, server }) => {
    const poll = await server.createPoll(counted(PLACES));
    const phone = await visit(poll.Bo);
    await phone.vote("Lisbon");
    const laptop = await visit(poll.Bo);
    await laptop.seesHeading("Bo has voted");
    await laptop.click("Change my vote");
    await laptop.vote("yes");
    await phone.seesHeading("Your vote was replaced");
    await expect(phone.heading("Your vote is in")).toHaveCount(0);
    await phone.findsPageAccessible();

    for (let ballot = 3; ballot < 10; ballot++) await server.vote(poll.Bo, "yes");
    await phone.sees("1 ballot left");
    await phone.click("Change my vote");
    await phone.sees("It is final");
    await phone.vote("Lisbon");
    await phone.sees("has used all its ballots");
    await laptop.seesHeading("Your vote was replaced");
    await expect(laptop.button("Change my vote")).toHaveCount(0);
  },
);

test("a change that is not yet stored is never shown as in", FULL, async ({ visit, server }) => {
  const poll = await server.createPoll(counted(PLACES));
  const bo = await visit(poll.Bo);
  await bo.vote("Lisbon");
  await bo.page.route("**/polls/**", (route) =>
    route.request().method() === "POST" ? route.abort() : route.continue(),
  );
  await bo.click("Change my vote");
  await bo.click("yes");
  await bo.seesHeading("Your vote is not in yet");
  await bo.page.unrouteAll();
  await bo.sees("8 ballots left");
});

test("every shape of ballot is filled in, checked and counted", FULL, async ({ visit, server }) => {
  const options = ["Oak", "Elm", "Ash"];
  const poll = await server.createPoll({
    counted: true,
    seats: ["Ana", "Bo"],
    questions: [
      { text: "Plant", rule: { kind: "approval", options, atMost: 2 } },
      { text: "Rate", rule: { kind: "score", options } },
      { text: "Order", rule: { kind: "ranking", options } },
      { text: "Give", rule: { kind: "pledges", target: 1500, most: 2000, step: 100, unit: "euros" } },
    ],
  });
  await server.vote(poll.Ana, "Oak", "Oak=1", "Ash>Oak>Elm", "400");
  const bo = await visit(poll.Bo);
  const field = (question, name) =>
    bo.page.getByRole("group", { name: question }).getByLabel(name, { exact: true });
  for (const [typed, fault] of [
    ["1,5", "Type a whole number"],
    ["2100", "the most is 2,000 euros"],
    ["150", "falls between two steps"],
  ]) {
    await bo.field("Your answer").fill(typed);
    await bo.sees(fault);
    await expect(bo.button("Cast my vote")).toBeDisabled();
  }
  await bo.field("Your answer").fill("1,200");
  await bo.click("Cast my vote");
  await expect(bo.dialog()).toContainText(/picked nothing.*every option 0.*no option above another/);
  await bo.confirm("Go back");

  for (const name of ["Oak", "Ash"]) await field("Plant", name).check();
  await bo.sees("2 of 2 picked");
  await expect(field("Plant", "Elm")).toBeDisabled();
  await field("Rate", "Elm").selectOption("5");
  for (const name of ["Elm", "Ash"]) await field("Order", name).selectOption("1");
  await expect(bo.page.getByRole("status").getByRole("listitem")).toHaveText(["Elm and Ash (tied)", "Oak"]);
  await bo.findsPageAccessible();
  await bo.vote("Cast my vote");

  await server.tacit("poll", "close", poll.organiser);
  await bo.sees("Target reached");
  expect((await server.result(poll.Bo)).outcomes).toEqual([["Oak"], ["Elm"], ["Ash"], "reached"]);
  await expect(row(bo, "Pledged")).toContainText("1,600 euros");
  await expect(bo.page.getByRole("table", { name: "Head to head" }).getByRole("row").last()).toHaveText(
    "C Ash21–",
  );
  await bo.findsPageAccessible();
});

test(
  "times are shown and saved in any zone, and a whole day stays that day",
  FULL,
  async ({ visit, server }) => {
    const slots = ["2030-07-02", "2030-07-03T11:00Z", "2030-07-04T11:00Z"];
    const poll = await server.createPoll({
      seats: ["Ana", "Bo"],
      questions: [{ rule: { kind: "find-time", slots } }],
    });
    const people = [];
    for (const [link, timezoneId, time] of [
      [poll.Ana, "Etc/GMT+12", /^Tue,? 2 Jul 2030, 23:00/],
      [poll.Bo, "Pacific/Kiritimati", /^Thu,? 4 Jul 2030, 01:00/],
    ]) {
      const person = await visit(link, { timezoneId });
      await person.page.getByRole("checkbox", { name: /^Tue,? 2 Jul 2030$/ }).check();
      await person.page.getByRole("checkbox", { name: time }).check();
      await person.vote("Cast my vote");
      people.push(person);
    }
    for (const person of people) {
      await expect(person.button("Add to calendar")).toHaveCount(2);
      const files = [];
      for (const button of await person.button("Add to calendar").all()) {
        const [file] = await Promise.all([person.page.waitForEvent("download"), button.click()]);
        files.push(Buffer.concat(await (await file.createReadStream()).toArray()).toString());
      }
      expect(files[0]).toContain("DTSTART;VALUE=DATE:20300702\r\n");
      expect(files[1]).toContain("DTSTART:20300703T110000Z\r\n");
    }
    await people[0].findsPageAccessible();
  },
);

test("the minutes hold no secret, on the page or in its address", FULL, async ({ visit, server }) => {
  const poll = await server.createPoll(counted(PLACES));
  for (const link of [poll.Ana, poll.Bo]) await server.vote(link, "Lisbon");
  await server.tacit("poll", "close", poll.organiser);
  const address = poll.observer.replace("#", "/minutes#");

  for (const link of [poll.organiser, poll.Bo]) {
    const person = await visit(link);
    await person.page.getByRole("link", { name: "Minutes" }).click();
    await expect(person.page).toHaveURL(address);
    await person.page.goto(link.replace("#", "/minutes#"));
    await expect(person.page).toHaveURL(address);
    for (const text of [
      "Lisbon wins",
      "2 of 3 took part",
      "by the server's clock",
      "with every ballot checked",
    ])
      await person.sees(text);
    await expect(row(person, "Lisbon")).toContainText("2");
    expect(await person.page.content()).not.toContain(link.slice(-40, -20));
    await person.findsPageAccessible();
    await person.page.emulateMedia({ media: "print" });
    await expect(person.page.getByRole("button")).toHaveCount(0);
  }
});

test(
  "a large poll opens without its turnout, and its ballots are checked on request",
  FULL,
  async ({ visit, server }) => {
    test.setTimeout(300_000);
    const poll = await server.createPoll(counted(PLACES, { seats: numbered(600), quorum: 501 }));
    const device = nodeDevice(path.join(server.folder, "crowd"));
    const crowd = await PollSession.open(device, poll.organiser);
    for (let seat = 0; seat < 501; seat++) {
      const vote = await device.core.vote(
        crowd.snapshot().verified,
        (await holdSeat(crowd, seat)).secret,
        [2],
      );
      await call(crowd.link, pollRoutes.cast, { seat, ...vote });
    }

    const curious = await visit(poll["Voter 599"]);
    await curious.click("Show who has voted");
    await curious.sees("501 of 600 have voted");
    await curious.field("Search names").fill("599");
    await expect(curious.page.getByRole("listitem")).toHaveText([/Voter 599.*Not yet/]);
    await curious.leave();

    const voter = await visit(poll["Voter 600"]);
    await expect(voter.button("Show who has voted")).toBeVisible();
    await expect(voter.page.getByText(/have voted/)).toHaveCount(0);
    await voter.vote("yes");
    await voter.sees("502 of 600 have voted");

    async function seesBarWhile(person, act) {
      let release: () => void;
      const held = new Promise<void>((resolve) => {
        release = resolve;
      });
      await person.page.route("**/ballots?*", (route) => held.then(() => route.continue()));
      await act();
      await expect(person.page.getByRole("progressbar", { name: "Checking ballots" })).toHaveAttribute(
        "max",
        "502",
      );
      release();
      await person.sees("with every ballot checked");
    }
    const organiser = await visit(poll.organiser);
    await organiser.click("Close the poll");
    await seesBarWhile(organiser, () => organiser.confirm("Close and open the outcome"));
    await voter.sees("rests on the closers' check");
    await seesBarWhile(voter, () => voter.click("Check every ballot"));
  },
);

test("a page warns when a ballot is not the one that was listed", FULL, async ({ visit, server }) => {
  const poll = await server.createPoll(counted(PLACES));
  for (const link of [poll.Ana, poll.Bo]) await server.vote(link, "Lisbon");
  const cy = await visit(poll.Cy);
  await cy.page.getByText("Details").click();
  expect(JSON.parse(await cy.download("Save the record")).turnout).toBe(2);

  await server.tacit("poll", "close", poll.organiser);
  await cy.page.route("**/ballots?*", async (route) => {
    const { ballots } = await (await route.fetch()).json();
    await route.fulfill({ json: { ballots: ballots.toReversed() } });
  });
  await cy.page.reload();
  await cy.sees("Stop: this poll does not check out");
  await expect(cy.page.getByText("Verified in this browser")).toHaveCount(0);
  await cy.page.locator("main > .page > details > summary").click();
  await cy.click("Save the record");
  await expect(cy.page.getByRole("alert")).toHaveCount(2);
});

test("someone with a shared link finds their name, and votes once", FULL, async ({ visit, server }) => {
  const poll = await server.createPoll(
    counted(PLACES, { seats: [...numbered(700), "Zoë"], sharedLink: true }),
  );
  const zoe = await visit(poll.shared);
  await zoe.field("Search for your name").fill("zoe");
  await zoe.click("Zoë");
  await zoe.sees("It is final");
  await zoe.vote("Lisbon");
  await expect(zoe.button("Change my vote")).toHaveCount(0);
});
