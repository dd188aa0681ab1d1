import { expect, test } from "../support/test.ts";

const VOTERS = ["Ana", "Bo", "Cy"];
const OPTIONS = { Options: "Red\nGreen\nBlue" };
const SCALE = { From: "10", To: "50", "In steps of": "10", "Unit (optional)": "euros" };
const YESES = ["Yes", "No", "Yes"];
const amounts = (...answers) => answers.map((answer) => ({ type: answer }));

/** A vote is the name of a button, or what to tick, select or type before casting. */
const TEMPLATES = [
  { name: "Yes or no", votes: YESES, reveals: "whether it passed, and not the count", outcome: "Passed" },
  {
    name: "Nobody objects",
    votes: ["No objection", "I object", "No objection"],
    reveals: "whether anyone objected",
    outcome: "Failed",
  },
  {
    name: "Pick one",
    settings: OPTIONS,
    votes: ["Green", "Blue", "Green"],
    reveals: "the winner or the tied winners, and no counts",
    outcome: "Green wins",
  },
  {
    name: "Find a time",
    settings: { "Day 1": "2099-07-03", "Day 2": "2099-07-02", "Time 2 (optional)": "18:00" },
    votes: [{ tick: [/2 Jul/, /3 Jul/] }, { tick: [/2 Jul/] }, { tick: [/2 Jul/] }],
    reveals: "which times suit everyone",
    outcome: /^Suits everyone: Thu,? 2 Jul 2099, 18:00\s?–\s?19:00 CEST$/,
  },
  {
    name: "Pledges",
    settings: { Target: "100", "Largest pledge": "50", "In steps of": "10" },
    votes: amounts("50", "20", "30"),
    reveals: "whether the target was reached, and not the total",
    outcome: "Target reached",
  },
  {
    name: "Lowest answer",
    settings: SCALE,
    votes: amounts("30", "20", "40"),
    reveals: "the lowest answer, and not who gave it",
    outcome: "The lowest answer is 20 euros",
  },
  {
    name: "Highest answer",
    settings: SCALE,
    votes: amounts("30", "20", "40"),
    reveals: "the highest answer, and not who gave it",
    outcome: "The highest answer is 40 euros",
  },
  {
    name: "Median grade",
    votes: ["Poor", "Excellent", "Good"],
    reveals: "the median grade, and no counts",
    outcome: "Median grade: Good",
  },
  { name: "Count the yeses", votes: YESES, reveals: "how many said yes", outcome: "2 said yes" },
  {
    name: "Your own rule",
    settings: { "2 yes votes": "ask again" },
    votes: YESES,
    reveals: "the outcome, and of the number of yes votes only what that implies",
    outcome: "Outcome: ask again",
  },
  {
    name: "Pick several",
    isCounted: true,
    settings: { ...OPTIONS, "Most picks for each voter": "2", "Number of winners": "2" },
    votes: [{ tick: ["Red", "Blue"] }, { tick: ["Blue"] }, { tick: ["Red", "Green"] }],
    reveals: "the total for each option",
    outcome: "Red and Blue win",
  },
  {
    name: "Scores",
    isCounted: true,
    settings: OPTIONS,
    votes: [{ select: { Red: "5" } }, { select: { Blue: "3" } }, { select: { Blue: "4", Red: "1" } }],
    reveals: "each option's total score",
    outcome: "Blue wins",
  },
  {
    name: "Ranking",
    isCounted: true,
    settings: OPTIONS,
    votes: [{ Red: "1", Green: "2" }, { Blue: "1", Green: "2" }, { Green: "1" }].map((select) => ({
      select,
    })),
    reveals: "the total that ranked each option above each other one",
    outcome: "Green wins",
  },
  {
    name: "Sum and average",
    isCounted: true,
    settings: { "Unit (optional)": "euros" },
    votes: amounts("52000", "61000", "7"),
    reveals: "the sum and the average",
    outcome: "The sum is 113,007 euros",
  },
];

const template = (wanted) => TEMPLATES.find(({ name }) => name === wanted);
const withoutIsolates = (text) => text.replace(/[\u2066-\u2069]/g, "");
const reads = (locator) => expect.poll(async () => withoutIsolates(await locator.textContent()));
const agendaItem = (organiser, number) =>
  organiser.page.getByRole("listitem").filter({ has: organiser.field(`Question ${number}`) });

async function setUp(organiser, { name, settings = {} }, within = organiser.page) {
  await within.getByRole("button", { name: "Other kinds" }).click();
  await organiser
    .dialog()
    .getByRole("button", { name: new RegExp(`^${name}`) })
    .click();
  for (const [label, value] of Object.entries(settings))
    await within.getByLabel(label, { exact: true }).fill(value);
}

async function answer(within, { tick = [], select = {}, type }) {
  for (const label of tick) await within.getByLabel(label, { exact: true }).check();
  for (const [label, value] of Object.entries(select)) await within.getByLabel(label).selectOption({ value });
  if (type) await within.getByLabel("Your answer").fill(type);
}

async function close(organiser) {
  await organiser.click("Close the poll");
  await organiser.confirm("Close and open the outcome");
}

async function fillAgenda(organiser, names, templates) {
  await organiser.fillPoll({ names });
  for (const [index, each] of templates.entries()) {
    if (index === 0) await setUp(organiser, each);
    else {
      await organiser.click("Add a question");
      await organiser.field(`Question ${index + 1}`).fill(`On ${each.name}`);
      await setUp(organiser, each, agendaItem(organiser, index + 1));
    }
  }
  await organiser.field("Title").fill("Spring meeting");
}

for (const width of [375, 1280]) {
  const screen = { viewport: { width, height: 800 }, timezoneId: "Europe/Berlin" };

  for (const each of TEMPLATES) {
    test(`“${each.name}” from creation to result at ${width} px`, { tag: "@full" }, async ({ visit }) => {
      const reveal = `Everyone will learn ${each.reveals}`;
      const organiser = await visit("/new", screen);
      await organiser.fillPoll({ names: VOTERS.join("\n") });
      await setUp(organiser, each);
      await expect(
        organiser.page.getByLabel(each.isCounted ? "The totals too" : "Only the outcome"),
      ).toBeChecked();
      if (each.isCounted) await organiser.sees(`“${each.name}” works only with totals`);
      await organiser.sees(reveal);
      await organiser.findsPageAccessible();
      await organiser.createPoll();

      const voters = [];
      for (const [seat, vote] of each.votes.entries()) {
        const voter = await visit(await organiser.linkFor(VOTERS[seat]), screen);
        voters.push(voter);
        await voter.sees(reveal);
        if (typeof vote !== "string") await answer(voter.page, vote);
        if (seat === 0) await voter.findsPageAccessible();
        await voter.click(typeof vote === "string" ? vote : "Cast my vote");
        if (each.isCounted || seat < 2) await voter.seesHeading("Your vote is in");
      }
      if (each.isCounted) await close(organiser);
      for (const { page } of [...voters, organiser]) {
        const outcome = reads(page.locator(".outcome"));
        await (typeof each.outcome === "string" ? outcome.toBe(each.outcome) : outcome.toMatch(each.outcome));
        await expect(page.getByRole("table")).toHaveCount(each.isCounted ? 1 : 0);
      }
      await voters[0].findsPageAccessible();
    });
  }

  test(`a counted agenda of mixed kinds at ${width} px`, { tag: "@full" }, async ({ visit }) => {
    const [pledges, ranking, several] = ["Pledges", "Ranking", "Pick several"].map(template);
    const organiser = await visit("/new", screen);
    await fillAgenda(organiser, VOTERS.join(), [pledges, template("Scores"), several, ranking]);
    await organiser.click("Remove: question 2");
    await organiser.click("Move up: question 3");
    await organiser.sees("Question 2 (“Ranking”) works only with totals. Question 3 (“Pick several”)");
    await expect(organiser.page.getByLabel("Everyone must vote")).toHaveCount(0);
    await organiser.sees("Everyone will learn the total pledged");
    await organiser.findsPageAccessible();
    await organiser.createPoll();

    for (const [seat, name] of VOTERS.entries()) {
      const voter = await visit(await organiser.linkFor(name), screen);
      const questions = voter.page.getByRole("group", { name: /budget|^On / });
      await expect(questions).toContainText(["the total pledged", ranking.reveals, several.reveals]);
      for (const [index, { votes }] of [pledges, ranking, several].entries())
        await answer(questions.nth(index), votes[seat]);
      if (seat === 0) await voter.findsPageAccessible();
      await voter.vote("Cast my vote");
    }
    await close(organiser);
    await reads(organiser.page.locator(".outcomes")).toMatch(/Target reached.*Green wins.*Red and Blue win/);
    await organiser.findsPageAccessible();
  });
}

test("a hidden agenda of two kinds is made and decided on the page", async ({ visit }) => {
  const organiser = await visit("/new", { viewport: { width: 375, height: 800 } });
  await fillAgenda(organiser, "Ana, Bo", ["Yes or no", "Pick one"].map(template));
  await organiser.createPoll();
  const links = [await organiser.linkFor("Ana"), await organiser.linkFor("Bo")];
  for (const [seat, link] of links.entries()) {
    const voter = await visit(link);
    await voter.sees("Everyone will learn the winner or the tied winners, and no counts");
    await answer(voter.page, { tick: ["Yes", "Blue"] });
    await voter.click("Cast my vote");
    if (seat === 0) await voter.seesHeading("Your vote is in");
  }
  await reads(organiser.page.locator(".outcomes")).toMatch(/Adopt the budget\?.*Passed.*Blue wins/);
});

const members = (count) => Array.from({ length: count }, (_, index) => `Member ${index + 1}`).join("\n");

for (const [why, names, each, reveals] of [
  ["its tables are too large", members(60), template("Median grade"), "the total for each grade"],
  ["it has too many seats", members(1001), template("Nobody objects"), "how many objected"],
  [
    "it has too many choices",
    "Ana, Bo",
    { name: "Pledges", settings: { Target: "600", "Largest pledge": "500" } },
    "the total pledged",
  ],
]) {
  test(`a counted poll is offered, not imposed, when ${why}`, { tag: "@full" }, async ({ visit }) => {
    const organiser = await visit("/new");
    await organiser.fillPoll({ names });
    await setUp(organiser, each);
    await organiser.page.getByLabel("Everyone must vote").check();
    await expect(organiser.page.getByRole("alert")).toContainText(`Everyone will learn ${reveals}`);
    await organiser.click("Create poll");
    await expect(organiser.button("Create poll")).toBeEnabled();
    await expect(organiser.page.getByLabel("Only the outcome")).toBeChecked();
    await organiser.findsPageAccessible();

    await organiser.click("Use a counted poll");
    await expect(organiser.page.getByLabel("The totals too")).toBeChecked();
    await expect(organiser.page.getByLabel("I can close it")).toBeChecked();
    await organiser.sees("a closer downloads up to");
    await organiser.createPoll();
  });
}

test("nothing is offered where counting would not help", { tag: "@full" }, async ({ visit }) => {
  const organiser = await visit("/new");
  await organiser.fillPoll({ names: "" });
  await organiser
    .field("Load a CSV file")
    .setInputFiles({ name: "members.csv", mimeType: "text/csv", buffer: Buffer.from(members(20_001)) });
  await organiser.sees("this one has 20001");
  await expect(organiser.button("Use a counted poll")).toHaveCount(0);
});

test("settings that cannot be used are named", { tag: "@full" }, async ({ visit }) => {
  const organiser = await visit("/new", { timezoneId: "Europe/Berlin" });
  await organiser.fillPoll({ names: VOTERS.join() });
  await setUp(organiser, { name: "Pick one", settings: { Options: "Red\nBlue\n red " } });
  await organiser.sees(/“.?red.?” is there twice/);

  const gap = { "Day 1": "2099-03-29", "Time 1 (optional)": "02:30", "Day 2": "2099-03-30" };
  await setUp(organiser, { name: "Find a time", settings: gap });
  await organiser.sees("That time does not exist in Europe/Berlin");
  await organiser.field("Time 1 (optional)").fill("");
  await organiser.click("Add a time");
  await organiser.field("Day 3").fill("2099-03-30");
  await organiser.click("Create poll");
  await organiser.sees(/30 Mar 2099” is there twice/);
  await organiser.click("Remove time 2");
  await organiser.createPoll();
});

test("a truth table follows the seats until it is edited", { tag: "@full" }, async ({ visit }) => {
  const organiser = await visit("/new");
  await organiser.fillPoll({ names: VOTERS.join() });
  await setUp(organiser, { name: "Your own rule" });
  await organiser.page.getByLabel("Everyone says yes").check();
  await expect(organiser.field("3 yes votes")).toHaveValue("passed");
  await organiser.field("Who is invited").fill(members(30));
  await expect(organiser.field("3 yes votes")).toHaveValue("failed");

  await organiser.page.getByText("Fill many rows at once").click();
  for (const [label, value] of Object.entries({
    "First row": "15",
    "Last row": "29",
    "Their outcome": "talk",
  }))
    await organiser.field(label).fill(value);
  await organiser.click("Fill these rows");
  await organiser.sees(/for 0 to 14, “.?talk.?” for 15 to 29/);
  await organiser.findsPageAccessible();
  await organiser.field("Who is invited").fill(members(31));
  await organiser.click("Create poll");
  await organiser.sees("Give an outcome for 31 yes votes.");
});

test("restarting keeps every kind of question, and the mode", { tag: "@full" }, async ({ visit, server }) => {
  const organiser = await visit("/new", { timezoneId: "Europe/Berlin" });
  await fillAgenda(organiser, VOTERS.join(), TEMPLATES);
  await organiser.createPoll();
  const before = await server.tacit("poll", "show", await organiser.linkFor("Bo"));
  expect(before.questions).toHaveLength(14);
  await organiser.click("Restart with corrections");
  await organiser.createPoll("Cancel the old poll and create this one");
  const after = await server.tacit("poll", "show", await organiser.linkFor("Bo"));
  expect([after.title, after.questions]).toEqual(["Spring meeting", before.questions]);

  const chosen = await visit((await server.createPoll({ counted: true })).organiser);
  await chosen.click("Restart with corrections");
  await expect(chosen.page.getByLabel("The totals too")).toBeChecked();
});

test("ten thousand seats are invited, found and downloaded", { tag: "@full" }, async ({ visit }) => {
  test.slow();
  const organiser = await visit("/new", { permissions: ["clipboard-read", "clipboard-write"] });
  await organiser.fillPoll({ names: "" });
  // Playwright's `fill` is far slower than a paste with this many lines.
  await organiser.page.evaluate((names) => navigator.clipboard.writeText(names), members(10_000));
  await organiser.field("Who is invited").press("ControlOrMeta+V");
  await organiser.sees("10,000 seats");
  await organiser.click("Use a counted poll");
  await organiser.createPoll();
  await organiser.field("Search names").fill("member 9876");
  const link = await organiser.linkFor("Member 9876");
  const csv = await organiser.download("Download all as CSV");
  expect(csv.trim().split("\n")).toHaveLength(10_001);
  expect(csv).toContain(`"Member 9876","${link}"`);
});
