import { expect, test } from "vitest";
import { MeetingSession } from "../../client/meetings/session.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { Shell } from "../support/command.ts";
import { newDevice } from "../support/polls.ts";
import { serverForSuite } from "../support/server.ts";

const server = serverForSuite(anyDatabase);

test("a meeting runs from its roster to its minutes", async () => {
  const shell = await Shell.open();
  const meeting = (...args) => shell.json("meeting", ...args);
  const refused = async (...args) => (await shell.run("meeting", ...args)).stderr;
  const roster = await shell.write("seats.csv", "Name,Weight\nAna,1\nBo,1\nCy,3\nDi,1\n");
  const links = await meeting("create", "Spring meeting", "--roster", roster, "--server", server.url);
  const { chair, minutes } = links;
  const [ana, bo, cy, di] = links.seats.map(({ link }) => link);
  expect(await meeting("links", chair)).toEqual(links);

  expect(await refused("attendance", chair, "--absent", "Bo", "--proxy", "Cy=Bo")).toContain(
    "who is present",
  );
  await meeting("attendance", chair, "--absent", "bo", "--proxy", "Cy=Ana");
  expect(await refused("open", ana, "Free beer?")).toContain("takes the chair's link");
  expect(await meeting("open", chair, "Adopt the budget?")).toEqual({ motion: 1, seats: 3 });
  expect((await meeting("show", ana)).casts).toEqual(["Ana", "Cy"]);
  expect(await refused("vote", bo, "yes")).toContain("Bo is marked absent");
  expect(await refused("vote", cy, "yes")).toContain("Cy is represented by Ana");
  await meeting("vote", ana, "no");
  await meeting("vote", ana, "yes", "--for", "Cy");
  await meeting("stand-aside", di);
  expect(await meeting("close", chair)).toMatchObject({ turnout: 2, outcomes: ["passed"] });

  await meeting("attendance", chair, "--all-present");
  const questions = [{ rule: { kind: "ranking", options: ["Hall", "Park"] } }];
  const file = await shell.write("motion.json", { title: "Where next?", questions });
  expect(await refused("open", chair, "--file", file)).toContain("add --counted");
  await meeting("open", chair, "--file", file, "--counted");
  expect(await refused("adjourn", chair)).toContain("has not ended");
  await meeting("cancel", chair);
  await meeting("adjourn", chair);

  expect(await meeting("minutes", minutes)).toMatchObject({
    adjourned: true,
    motions: [
      { outcomes: ["passed"], attendance: { proxies: [{ name: "Cy", holder: "Ana" }], absent: ["Bo"] } },
      { title: "Where next?", state: "cancelled", attendance: { absent: [] } },
    ],
  });
  const record = await shell.write("record.json", await meeting("export", minutes, "--motion", "1"));
  expect(await shell.json("verify", record)).toMatchObject({ outcomes: ["passed"] });
  await server.db.query("DELETE FROM polls WHERE id = $1", [
    (await MeetingSession.open(newDevice(), minutes)).snapshot().motions[0].poll,
  ]);
  expect(await shell.run("meeting", "minutes", minutes)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("INCOMPLETE"),
  });
  expect(await shell.run("meeting", "export", minutes, "--motion", "1")).toMatchObject({
    status: 1,
    stdout: "",
  });
  await meeting("delete", chair, "--yes");
  expect(await refused("show", ana)).toContain("no such meeting");
});
