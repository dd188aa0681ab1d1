// A real server with members and rooms, for benchmarks of what goes through the mailbox.
import { loadCore, loadRoomModules, loadVault } from "../../../dist/cli/device.js";
import { openEmailedLink, register } from "../../../dist/client/account/register.js";
import { RoomMailbox } from "../../../dist/client/rooms/mailbox.js";
import { inviteGroup, joinRoom } from "../../../dist/client/rooms/membership.js";
import { memoryStore } from "../../../dist/client/store.js";
import { newLink } from "../../../dist/server/accounts/links.js";
import { groupRoutes } from "../../../dist/server/api/groups.js";
import { withServer } from "../common/site.mjs";

/** Gives `work` the mailboxes of `count` new members, each with one device that keeps its records in memory. */
export function withMembers(count, work) {
  return withServer(async (server) => {
    const [core, vault, modules] = [loadCore(), withoutArgon2(loadVault()), loadRoomModules()];
    const mailboxes = [];
    for (let number = 1; number <= count; number++) {
      const device = { core, vault, store: { ...memoryStore(), isDurable: async () => true } };
      const mailbox = new RoomMailbox(await enrol(server, device, number), modules, "Benchmark");
      await mailbox.sync();
      mailboxes.push(mailbox);
    }
    return work(mailboxes, server);
  });
}

/** Nobody signs in again, so a random key can stand in for the password's. */
function withoutArgon2(vault) {
  const passwordUnlock = async () => vault.deviceUnlock(await vault.exportNewKey());
  return new Proxy(vault, { get: (_, name) => (name === "passwordUnlock" ? passwordUnlock : vault[name]) });
}

async function enrol({ db, url }, device, number) {
  const emailed = await newLink(
    { db, site: { address: () => url } },
    "register",
    `member${number}@example.org`,
  );
  const entry = { name: `Member ${number}`, password: "walnut ferry oblique candle" };
  return (await register(device, await openEmailedLink("register", emailed), entry)).member;
}

/** Gives the id of a room that all have joined and nobody has written in. The first is its owner. */
export async function newRoom(mailboxes) {
  const [owner, ...others] = mailboxes;
  const people = mailboxes.map(({ member: { name, email } }) => ({ name, email, weight: 1, veto: false }));
  const group = { id: crypto.randomUUID(), name: "Benchmark", people };
  await owner.member.call(groupRoutes.save, group);
  const { room } = await inviteGroup(owner, group);
  for (const mailbox of others) await joinRoom(mailbox, room);
  for (const mailbox of mailboxes) await mailbox.sync();
  return room;
}
