import { expect, test } from "../support/test.ts";

async function numbersIn(page, name) {
  const rows = await page.getByRole("table", { name }).locator("tbody tr").all();
  const cells = await Promise.all(rows.map((row) => row.getByRole("cell").allTextContents()));
  return cells.map((row) => row.map((text) => Number(text.replace(/[,×]/g, ""))));
}

test("times the primitives and a poll, only when asked", { tag: "@full" }, async ({ visit }) => {
  const requests = [];
  const visitor = await visit("/benchmark", {
    prepare: (page) => page.context().on("request", (request) => requests.push(request.url())),
  });
  const { page } = visitor;
  await visitor.seesHeading("Canon-MPC, on other hardware");
  await expect(visitor.field("Size of the poll")).toHaveValue("10");
  expect(requests.filter((url) => /worker|\.wasm/.test(url))).toEqual([]);

  await visitor.field("Size of the poll").selectOption("100 voters");
  await visitor.click("Run the benchmark");
  await expect(page.getByRole("status")).toContainText("of 4");
  await expect(page.getByRole("progressbar")).toBeVisible();
  expect(page.workers()).toHaveLength(1);
  await visitor.click("Stop");
  await expect(page.getByRole("status")).toHaveText("Stopped.");
  await expect.poll(() => page.workers()).toEqual([]);

  await visitor.field("Size of the poll").selectOption("5 voters");
  await visitor.click("Run the benchmark");
  await expect(page.getByRole("status")).toHaveText(
    "Finished. 4 of 5 voted yes, and both verifiers found that the motion passed.",
    { timeout: 60_000 },
  );

  const primitives = await numbersIn(page, "Microseconds per point");
  const voters = await numbersIn(page, "Milliseconds by position");
  const verifiers = await numbersIn(page, "Milliseconds for each verifier");
  expect(primitives.map((row) => row.length)).toEqual([3, 3, 3, 3, 3]);
  expect(voters.map((row) => row.length)).toEqual([4, 4, 4, 4, 4]);
  expect(verifiers.map((row) => row.length)).toEqual([3, 3, 3, 3, 3]);
  for (const figure of [...primitives, ...voters, ...verifiers].flat()) {
    expect(figure).toBeGreaterThan(0);
    expect(figure).toBeLessThan(Infinity);
  }

  // Every piece of every bar is drawn to one scale, give or take the table's rounding.
  const heights = await page
    .getByRole("img", { name: "for each voter" })
    .locator("> rect")
    .evaluateAll((bars) => bars.map((bar) => bar.getBBox().height));
  const scales = voters.flatMap((row) => row.slice(0, 3)).map((time, index) => heights[index] / time);
  expect(heights).toHaveLength(15);
  expect(Math.max(...scales) / Math.min(...scales)).toBeLessThan(1.02);
  await expect(page.getByRole("img", { name: "beside JavaScript" }).locator("circle")).toHaveCount(5);

  const totals = voters.map((row) => row[3]);
  const range = [Math.min(...totals), Math.max(...totals)].map((time) => time.toLocaleString("en")).join("–");
  await expect(page.getByRole("table", { name: "quickest voter" }).getByRole("cell")).toHaveText([
    "289–435",
    range,
    "452–998",
    "not timed",
  ]);
  expect(requests.filter((url) => url.includes("/api/"))).toEqual([]);
  await visitor.findsPageAccessible();
});
