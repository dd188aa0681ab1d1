import { readFileSync } from "node:fs";
import { ristretto255 } from "@noble/curves/ed25519.js";
import { loadCore } from "../../cli/device.ts";
import { accessibilityFaults } from "../support/axe.ts";
import { expect, test } from "../support/test.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const built = () => JSON.parse(read("dist/web/code.json"));

test("shows the core's parameters and the hash of the build", { tag: "@full" }, async ({ visit }) => {
  const { page } = await visit("/");
  await page.getByRole("link", { name: "About" }).click();
  await expect(page.getByText(`fetched and hashed ${built().files.length} files. They match`)).toBeVisible();
  await expect(page.getByText(built().hash)).toBeVisible();
  await expect(page.getByText(ristretto255.Point.BASE.toHex())).toBeVisible();
  const { labels } = await loadCore().parameters();
  await expect(page.getByRole("list", { name: "Hash labels" }).getByRole("listitem")).toHaveText(labels);
  await expect(page.getByText("A lying server could fake this page")).toBeVisible();
  await page.getByText("Every file and its hash").click();
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.getByRole("link", { name: "How to check" }).click();
  await expect(page.getByRole("heading", { name: "Checking for yourself" })).toBeVisible();
});

test("hashes what it is served, and does not repeat the list", { tag: "@full" }, async ({ visit }) => {
  const { name } = built().files.find((file) => file.name.includes("lots_bg"));
  const { page } = await visit("/about", {
    prepare: (page) => page.route(`**/${name}`, (route) => route.fulfill({ body: "altered" })),
  });
  await expect(page.getByRole("alert")).toContainText(name);
  await expect(page.getByText(built().hash)).toHaveCount(0);
  expect(await accessibilityFaults(page)).toEqual([]);

  await page.unrouteAll();
  await page.route("**/code.json", (route) => route.fulfill({ json: { ...built(), hash: "0".repeat(64) } }));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("The list's own hash is not that of the files in it");
});
