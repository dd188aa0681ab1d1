import type { Command } from "commander";
import { currentMember, type Member } from "../../client/account/member.ts";
import { hasCode, TacitError } from "../../client/errors.ts";
import { createMemberPoll } from "../../client/members/create.ts";
import { closerFor, type Directory, lookUp, seatFor } from "../../client/members/directory.ts";
import { worksOnlyOnThisComputer } from "../../client/polls/links.ts";
import { createPoll, pollLinks } from "../../client/polls/organise.ts";
import { type PollFile, readPollFile } from "../../client/polls/poll-file.ts";
import type { PollSession } from "../../client/polls/session.ts";
import { cautionWording, giveawayWarnings } from "../../client/polls/wording.ts";
import { describeProblem } from "../../client/roster/messages.ts";
import { type Invitee, readRoster } from "../../client/roster/read.ts";
import { revealInWords } from "../../client/rules/index.ts";
import { MAX_PEOPLE } from "../../server/api/invitations.ts";
import { confirm, deviceOf, readJson, readText, report, serverAddress, type YesOption } from "../io.ts";
import { open } from "./open.ts";
import { numbered } from "./show.ts";

export async function create(
  path: string,
  options: YesOption & { server: string; roster?: string },
  command: Command,
): Promise<void> {
  const server = serverAddress(options.server);
  const file = readPollFile(
    await readJson(path),
    options.roster ? await rosterSeats(options.roster) : undefined,
  );
  const device = deviceOf(command);
  const member = await currentMember(device, server);
  if (file.closers && !member) throw new TacitError("signed-out", '"closers" are members, so sign in first');
  if (!member && file.emails.some(Boolean))
    console.error("Note: you are not signed in, so no email is sent. Hand out the links yourself.");
  const link = await (member
    ? createAs(member, file, options)
    : createPoll(device, server, file.draft).catch(offerCounting(file)));
  await reportCreated(command, await open(command, link));
}

/** A poll never becomes counted by itself, since that reveals more. */
function offerCounting({ draft }: PollFile): (error: unknown) => never {
  return (error) => {
    const isTooLong =
      hasCode(error, "seat-count") &&
      draft.seats.length > Number(error.details.limit) &&
      draft.seats.length <= MAX_PEOPLE;
    if (draft.counted || !hasCode(error, "too-large", "needs-counting", "too-many-to-hide", "seat-count"))
      throw error;
    if (error.code === "seat-count" && !isTooLong) throw error;
    throw new TacitError(
      error.code,
      `${error.message}; to reveal the totals, set "counted": true in the poll file`,
    );
  };
}

export async function reportCreated(command: Command, session: PollSession): Promise<void> {
  const { terms } = session.description;
  for (const [index, { rule }] of terms.questions.entries())
    console.error(`Note: ${numbered(terms, index)}${revealInWords(rule, terms)}`);
  for (const warning of giveawayWarnings(session.description)) console.error(`Note: ${warning}`);
  await reportLinks(command, session);
}

/** Gives the organiser link. `check` may refuse the keys that the server gives. */
export async function createAs(
  member: Member,
  file: PollFile,
  { yes }: YesOption,
  check?: (directory: Directory) => Promise<void>,
): Promise<string> {
  const { draft, emails, closers, unregistered } = file;
  const directory = await lookUp(member, [
    ...emails.flatMap((email, seat) => (email ? [{ email, name: draft.seats[seat]?.name }] : [])),
    ...(closers ?? []).map((email) => ({ email })),
  ]);
  await check?.(directory);
  if (directory.unexpected.length > 0)
    await confirm(cautionWording.unexpected(directory.unexpected.join(", ")), yes);
  const seats = draft.seats.map((seat, index) =>
    seat.kind === "link" ? { ...seat, ...seatFor(directory, emails[index], unregistered) } : seat,
  );
  const committee = closers?.map((email) => closerFor(directory, email, seats[emails.indexOf(email)]?.name));
  return createMemberPoll(
    member,
    { ...draft, organiser: draft.organiser || member.name, seats, closers: committee ?? draft.closers },
    { directory, emails },
  ).catch(offerCounting(file));
}

export async function rosterSeats(file: string): Promise<Invitee[]> {
  const { invitees, merged, problems } = readRoster(await readText(file));
  if (problems.length > 0)
    throw new TacitError("bad-file", `${file}: ${problems.map(describeProblem).join(" ")}`);
  for (const { row, intoRow } of merged)
    console.error(`Note: row ${row} repeats row ${intoRow}; they are one seat.`);
  return invitees;
}

export async function reportLinks(command: Command, session: PollSession): Promise<void> {
  const links = await pollLinks(session);
  if (worksOnlyOnThisComputer(links.organiser))
    console.error("Note: these links work only on this computer.");
  report(command, links, [
    `Organiser link (keep it secret, and safe): ${links.organiser}`,
    ...(links.shared
      ? [`Link for everyone: ${links.shared}`]
      : links.seats.map(({ name, link }) => `${name}: ${link ?? "invited by email"}`)),
    `For members, and to watch without a vote: ${links.observer}`,
  ]);
}
