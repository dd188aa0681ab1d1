import { test } from "../members/board.ts";
import { expect } from "../support/test.ts";
import { headline, outsideCheck, region, signFileInTurns } from "./signing.ts";

test("three members, never online together, sign a file that ssh-keygen accepts", ({ visit, smtp }) =>
  signFileInTurns(visit, smtp, "Ed25519"));

test("a visitor plays a 2-of-3 signature that OpenSSL accepts", { tag: "@full" }, async ({ visit }) => {
  const text = " Pay  <i>Bo</i>\t£5 \nand nobody else\n";
  const visitor = await visit("/try/sign");
  const calls = [];
  visitor.page.on("request", (request) => request.url().includes("/api/") && calls.push(request.url()));
  await visitor.click("Make the key");
  await visitor.field("Text").fill(text);
  await visitor.click("Send the request");
  expect(await region(visitor, "What will be signed").locator(".verbatim").textContent()).toBe(text);

  await visitor.click("Decline");
  await expect(headline(visitor)).toHaveText("Waiting for Cy to approve.");
  await visitor.click("As Cy");
  await visitor.click("Approve");
  const accepts = await outsideCheck(visitor);
  expect([await accepts(), await accepts(text), await accepts(text.trim())]).toEqual([true, true, false]);
  expect(calls).toEqual([]);
});
