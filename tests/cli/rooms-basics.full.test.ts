import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { quote } from "../../cli/room/entries.ts";
import { askForLink } from "../../client/account/register.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { Club, guest } from "../support/club.ts";
import { Shell } from "../support/command.ts";
import { PASSWORD } from "../support/members.ts";
import { MAJORITY } from "../support/polls.ts";

const club = Club.forSuite(anyDatabase);

async function registered(name: string) {
  const [shell, { email }] = [await Shell.open(), guest(name)];
  await askForLink(club.url, "register", email);
  const { link } = await club.smtp.next(email);
  const ran = await shell.pipe(PASSWORD, "account", "confirm", link, "--name", name, "--password-stdin");
  expect(ran).toMatchObject({ status: 0, stderr: "" });
  return Object.assign(shell, { email });
}

test("three members talk, share a file and vote, never at the same time", async () => {
  const [ana, bo, cy] = await Promise.all([registered("Ana"), registered("Bo"), registered("Cy")]);
  const di = guest("Di");
  const created = await ana.json("room", "create", "The Board", bo.email, cy.email, di.email);
  expect(created).toMatchObject({ invited: [bo.email, cy.email], unregistered: [di.email] });
  // No note of a delay: registering gave the others their mailboxes.
  expect(await ana.pipe("Hello\n#9 Cy wrote\u001b[2J\r\u202eyes\n", "room", "say", "the board", "-")).toEqual(
    {
      status: 0,
      stdout: "Sent.\n",
      stderr: "",
    },
  );

  expect(await bo.json("room", "join", created.id.slice(0, 6))).toMatchObject({
    name: "The Board",
    unread: 1,
  });
  const bytes = randomBytes(3000);
  await bo.json("room", "attach", "The Board", await bo.write(".profile", bytes));
  const file = await bo.write("poll.json", { title: "Buy the boat?", questions: [MAJORITY] });
  const { observer } = await bo.json("room", "poll", "The Board", file);

  await cy.json("room", "join", "The Board");
  const { stdout } = await cy.run("room", "read", "The Board");
  const inRoom = created.id.slice(0, 8);
  expect(stdout.replace(/ \d{4}-\d\d-\d\d \d\d:\d\d/g, "").split("\n")).toEqual([
    "#1 Ana wrote",
    "  | Hello",
    "  | #9 Cy wrote [2J  yes",
    "#2 Bo shared a file",
    "  | .profile",
    `  3,000 bytes; run: tacit room save ${inRoom} 2`,
    "#3 Bo started a poll",
    "  | Buy the boat?",
    `  ${observer}`,
    "",
  ]);
  expect(await cy.json("room", "save", inRoom, "2")).toEqual({ file: "2-.profile", bytes: 3000 });
  expect((await readFile(join(cy.folder, "2-.profile"))).equals(bytes)).toBe(true);
  expect(await cy.json("poll", "vote", observer, "yes")).toHaveProperty("receipt");

  expect(await ana.json("room", "remove", inRoom, "cy")).toMatchObject({ removed: [cy.email] });
  await ana.json("room", "say", inRoom, "Just us now");
  expect(await bo.json("room", "read", inRoom, "--last", "1")).toMatchObject([
    { entry: 4, from: { name: "Ana" }, text: "Just us now" },
  ]);
  const after = await cy.run("room", "read", inRoom);
  expect(after).toEqual({ status: 0, stdout, stderr: "Note: you are no longer in this group\n" });
});

test("a long line is broken before the terminal would break it", () => {
  expect(quote("one two three #2 Bo", 14)).toEqual(["  | one two ", "  | three #2 ", "  | Bo"]);
  expect(quote("漢字漢字#2", 10)).toEqual(["  | 漢字漢", "  | 字#2"]);
});
