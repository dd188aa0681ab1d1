import { expect, test } from "../support/test.ts";
import { cast, convene, giveProxy, put } from "./chair.ts";

test("a motion appears on an open phone, whose holder casts a proxy too", async ({ visit }) => {
  const chair = await visit("/");
  const links = await convene(chair, ["Ana", "Bo", "Cy"]);
  const ana = await visit(links.Ana, { viewport: { width: 375, height: 700 } });
  await ana.seesHeading("Waiting for the first motion");

  await chair.page.getByText("Mark attendance and proxies").click();
  await giveProxy(chair, "Bo", "Ana");
  await chair.field("Cy").uncheck();
  await put(chair, "Adopt the budget?");
  await cast(ana, "Your own seat", "Yes");
  await cast(ana, /As proxy for .?Bo/, "Yes");
  await chair.seesHeading("Passed");

  await chair.click("Adjourn");
  await chair.confirm("Adjourn");
  await ana.page.getByRole("link", { name: "Minutes of the meeting" }).click();
  await ana.sees("1 present, 1 by proxy, 1 absent");
  await ana.sees("Passed");
  expect(new URL(ana.page.url()).hash).toMatch(/^#1w/);
});
