import { readFileSync } from "node:fs";
import { truncate, writeFile } from "node:fs/promises";
import { accessibilityFaults } from "../support/axe.ts";
import { expect, test } from "../support/test.ts";

const sample = (name) =>
  JSON.parse(
    readFileSync(new URL(`../../wasm/poll/samples/record-${name}-v1.json`, import.meta.url), "utf8"),
  );

const file = (name, content) => ({
  name,
  mimeType: "text/plain",
  buffer: Buffer.from(
    typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content),
  ),
});

const choose = (page, ...files) => page.getByLabel("Choose files").setInputFiles(files);
const accepted = (page) => page.getByRole("heading", { name: "Both verifiers accept this record" });

test("verifies a record, and asks the server for nothing but its code", async ({ visit, server }) => {
  const requests = [];
  const { page } = await visit("/verify", {
    prepare: (page) => page.context().on("request", (request) => requests.push(request)),
  });
  const record = sample("closers");
  await choose(page, file("record.json", record));
  await expect(accepted(page)).toBeVisible();
  await expect(page.getByRole("heading", { name: record.title })).toBeVisible();
  await expect(page.getByText("closers' proofs of decryption")).toBeVisible();

  const { files } = JSON.parse(readFileSync(new URL("../../dist/web/code.json", import.meta.url), "utf8"));
  const code = ["verify", ...files.map(({ name }) => name)].map((name) => `GET ${server.url}/${name} null`);
  const sent = requests.map((request) => `${request.method()} ${request.url()} ${request.postData()}`);
  // The workers' own requests are among these.
  expect(sent).toContainEqual(expect.stringContaining("poll_bg"));
  expect(sent.filter((request) => !code.includes(request))).toEqual([]);
});

test.describe("the Verify page", { tag: "@full" }, () => {
  test("checks a receipt, whichever file comes first", async ({ visit, server }) => {
    const [poll, other] = [await server.createPoll(), await server.createPoll()];
    const receipt = file("receipt.txt", `${(await server.vote(poll.Ana, "yes")).receipt}\n`);
    const foreign = file("foreign.txt", (await server.vote(other.Ana, "yes")).receipt);
    const early = file("early.json", await server.tacit("poll", "export", poll.organiser));
    const late = file("late.txt", (await server.vote(poll.Bo, "yes")).receipt);
    await server.vote(poll.Cy, "no");
    await server.tacit("poll", "close", poll.organiser, "--yes");
    const record = file("record.json", await server.tacit("poll", "export", poll.organiser));

    const { page } = await visit(poll.observer);
    await page.getByText("Details").click();
    const fingerprints = await page.locator("details dd code").allTextContents();
    expect(fingerprints).toHaveLength(2);
    await page.getByRole("link", { name: "Verify the record here" }).click();
    await choose(page, receipt);
    await expect(page.getByText("Now add the poll's record")).toBeVisible();
    await choose(page, record);
    await expect(page.getByText("Your receipt matches")).toBeVisible();
    await expect(page.getByText("Passed", { exact: true })).toBeVisible();
    await expect(page.locator("dd code")).toHaveText(fingerprints);
    expect(await accessibilityFaults(page)).toEqual([]);

    await choose(page, foreign);
    await expect(page.getByRole("alert")).toContainText("The receipt does not match");
    await page.getByRole("button", { name: "Remove the receipt" }).click();
    await expect(accepted(page)).toBeVisible();
    await expect(page.getByText("Your receipt matches")).toHaveCount(0);
    await choose(page, early, late);
    await expect(page.getByRole("alert")).toContainText("The receipt does not match");
    await choose(page, receipt);
    await expect(page.getByText("This poll had not ended")).toBeVisible();
  });

  test("takes a dropped file with a byte order mark, and shows progress and then totals", async ({
    visit,
  }) => {
    const { page } = await visit("/verify");
    let release = () => {};
    const held = new Promise((resolve) => {
      release = resolve;
    });
    await page.context().route("**/audit-worker*", (route) => held.then(() => route.continue()));
    const dataTransfer = await page.evaluateHandle(
      (text) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], "record.json"));
        return transfer;
      },
      `\uFEFF${JSON.stringify(sample("counted"))}`,
    );
    await page.getByText("Drop a record here").dispatchEvent("drop", { dataTransfer });
    await expect(page.getByRole("progressbar", { name: "Rust core" })).toHaveAttribute("value", "1");
    await expect(page.getByRole("progressbar", { name: "Second verifier" })).toHaveAttribute("value", "0");
    expect(await accessibilityFaults(page)).toEqual([]);
    release();
    await expect(accepted(page)).toBeVisible();
    await expect(page.getByRole("table", { name: "Totals" }).first()).toBeVisible();
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("says where a record is bad, and why a file is no use", async ({ visit }, info) => {
    const { page } = await visit("/verify");
    const record = sample("closers");
    await choose(
      page,
      file("record.json", { ...record, steps: record.steps.with(1, record.steps[1].slice(0, 40)) }),
    );
    await expect(page.getByRole("alert")).toContainText(/This record is not valid(Step|Vote) 2\b.*: ./);
    expect(await accessibilityFaults(page)).toEqual([]);
    await choose(page, file("record.json", { ...record, title: "Another" }));
    await expect(page.getByRole("alert")).toContainText(/This record is not valid.*title/);
    await choose(page, file("record.json", record));
    await expect(accepted(page)).toBeVisible();

    const huge = info.outputPath("huge.json");
    await writeFile(huge, "");
    await truncate(huge, 201 * 2 ** 20);
    for (const [files, message] of [
      [[file("empty.json", "\uFEFF\n")], "empty.json is empty"],
      [[file("cut.json", JSON.stringify(record).slice(0, 500))], "cut.json is not valid JSON"],
      [[file("photo.jpg", Buffer.from([0xff, 0xd8, 0xff]))], "photo.jpg is not UTF-8 text"],
      [[file("notes.txt", "We met.")], "notes.txt is neither"],
      [[file("poll.json", { title: "Lunch?" })], "poll.json is neither"],
      [[file("a.json", record), file("b.json", record)], "Choose one record"],
      [[huge], "huge.json is larger than the 200 MB"],
    ]) {
      await choose(page, ...files);
      await expect(page.getByRole("alert")).toContainText(message);
      await expect(accepted(page)).toHaveCount(0);
    }
  });

  test("is loud when the verifiers disagree, and does not take a failed download for that", async ({
    visit,
  }) => {
    const { page } = await visit("/verify");
    await page.context().route("**/poll_bg*", (route) => route.abort());
    await choose(page, file("record.json", sample("closers")));
    await expect(page.getByRole("alert")).toContainText("could not be downloaded");
    await expect(page.getByRole("alert")).not.toContainText("disagree");

    await page.context().unrouteAll();
    // The real second verifier, handed a record with a vote missing.
    await page.context().route("**/audit-worker*", async (route) => {
      const fault = `addEventListener("message", ({ data }) => data.argumentList?.[1].value[0].steps.pop());`;
      await route.fulfill({
        contentType: "text/javascript",
        body: fault + (await (await route.fetch()).text()),
      });
    });
    await page.getByRole("button", { name: "Try again" }).click();
    await expect(page.getByRole("alert")).toContainText(
      /The two verifiers disagree.*Rust corevalid.*Second verifiernot valid/,
    );
    await expect(accepted(page)).toHaveCount(0);
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});
