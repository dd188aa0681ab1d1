import type { Command } from "commander";
import { adjourn, createMeeting, meetingLinks } from "../../client/meetings/chair.ts";
import { deleteMeeting } from "../../client/meetings/delete.ts";
import { chairSecret } from "../../client/meetings/links.ts";
import { worksOnlyOnThisComputer } from "../../client/polls/links.ts";
import { confirm, deviceOf, note, report, serverAddress, type YesOption } from "../io.ts";
import { rosterSeats } from "../poll/create.ts";
import { open } from "./open.ts";

export async function create(
  title: string,
  { server, roster, chair = "" }: { server: string; roster: string; chair?: string },
  command: Command,
): Promise<void> {
  const seats = (await rosterSeats(roster)).map(({ name, weight, veto }) => ({ name, weight, veto }));
  const terms = { title: title.trim(), chair: chair.trim(), seats };
  await links(await createMeeting(deviceOf(command), serverAddress(server), terms), {}, command);
}

export async function links(link: string, _options: object, command: Command): Promise<void> {
  const all = await meetingLinks(await open(command, link));
  if (worksOnlyOnThisComputer(all.chair)) note("these links work only on this computer.");
  report(command, all, [
    `Chair's link (keep it secret, and safe): ${all.chair}`,
    ...all.seats.map((seat) => `${seat.name}: ${seat.link}`),
    `For the projector: ${all.projector}`,
    `Minutes: ${all.minutes}`,
  ]);
}

export async function end(link: string, _options: object, command: Command): Promise<void> {
  await adjourn(await open(command, link));
  report(command, { adjourned: true }, ["The meeting is adjourned."]);
}

export async function remove(link: string, { yes }: YesOption, command: Command): Promise<void> {
  const session = await open(command, link);
  chairSecret(session.link);
  await confirm("This removes the meeting, its motions and its minutes for everyone.", yes);
  await deleteMeeting(session);
  report(command, { deleted: true }, ["The meeting is deleted."]);
}
