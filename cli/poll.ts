import type { Command } from "commander";
import { TacitError } from "../client/errors.ts";
import { closePoll, closeWarning } from "../client/polls/close.ts";
import { worksOnlyOnThisComputer } from "../client/polls/links.ts";
import {
  cancelPoll,
  createPoll,
  deletePoll,
  extendPoll,
  organiserSecret,
  pollLinks,
} from "../client/polls/organise.ts";
import { draftFromFile, readDeadline } from "../client/polls/poll-file.ts";
import { PollSession } from "../client/polls/session.ts";
import { type HeldSeat, holdSeat, standAside, vote } from "../client/polls/vote.ts";
import { giveawayWarnings, ruleInWords } from "../client/polls/wording.ts";
import { describeProblem } from "../client/roster/messages.ts";
import { type Invitee, nameKey, readRoster } from "../client/roster/read.ts";
import { confirm, deviceOf, readJson, readText, report } from "./io.ts";
import { resultLines, resultOf } from "./result.ts";

interface SeatOption {
  seat?: string;
}

interface YesOption {
  yes?: boolean;
}

export function addPollCommands(program: Command): void {
  const poll = program.command("poll").description("create, vote in and close polls");
  const byLink = (name: string, description: string, link = "<link>"): Command =>
    poll.command(name).description(description).argument(link);
  const byOrganiser = (name: string, description: string): Command =>
    byLink(name, description, "<organiser-link>");
  const seatOption = ["--seat <name>", "your name on the list, with a link for everyone"] as const;
  const yesOption = ["-y, --yes", "go ahead without asking"] as const;

  poll
    .command("create")
    .description("create a poll and print its links")
    .argument("<file>", "the poll, as JSON")
    .requiredOption("--server <url>", "the Tacit server")
    .option("--roster <file>", "the seats, as a list, CSV or TSV")
    .action(create);

  byLink("show", "print the questions, rules and seats").action(async (link: string, _options, command) => {
    const session = await open(command, link);
    const { terms, choices } = session.description;
    const { progress } = session.snapshot();
    const seats = terms.seats.map((seat, index) => ({
      ...seat,
      status: progress.voters.includes(index)
        ? "voted"
        : progress.aside.includes(index)
          ? "stood aside"
          : "not voted",
    }));
    const questions = terms.questions.map(({ text, rule }, index) => ({
      text,
      rule: ruleInWords(rule, terms.seats),
      choices: choices[index] ?? [],
    }));
    const deadline =
      progress.deadline === undefined ? null : new Date(progress.deadline * 1000).toISOString();
    const { title, description, minTurnout: quorum } = terms;
    report(command, { title, description, questions, seats, quorum, deadline }, [
      ...[title, description].filter(Boolean),
      ...questions.map(({ text, rule, choices }) => `${text} ${rule} Choices: ${choices.join(", ")}.`.trim()),
      `Quorum: ${quorum}. Deadline: ${deadline ?? "none"}.`,
      ...seats.map(({ name, status }) => `  ${name}: ${status}`),
    ]);
  });

  byLink("vote", "vote, once and for good")
    .argument("<choice...>", "one for each question")
    .option(...seatOption)
    .action(async (link: string, choices: string[], options: SeatOption, command) => {
      const receipt = await vote(await takeSeat(await open(command, link), options), choices);
      report(command, { receipt }, ["Your vote is in.", `Receipt: ${receipt}`]);
    });

  byLink("stand-aside", "say for good that you will not vote")
    .option(...seatOption)
    .action(async (link: string, options: SeatOption, command) => {
      const session = await open(command, link);
      await standAside(await takeSeat(session, options));
      reportResult(command, session);
    });

  byLink("result", "verify the poll and print where it stands").action(
    async (link: string, _options, command) => {
      reportResult(command, await open(command, link));
    },
  );

  byLink("export", "print the record, for `tacit verify`").action(async (link: string, _options, command) => {
    const record = await (await open(command, link)).record();
    report(command, record, [JSON.stringify(record, null, 2)]);
  });

  byOrganiser("links", "print the links again").action(async (link: string, _options, command) => {
    await reportLinks(command, await open(command, link));
  });

  byOrganiser("close", "end the voting and open the outcome of the votes cast")
    .option(...yesOption)
    .action(close);

  byOrganiser("extend", "move the deadline later")
    .argument("<deadline>", "such as 2030-07-02T18:00:00+02:00")
    .action(async (link: string, deadline: string, _options, command) => {
      const session = await open(command, link);
      await extendPoll(session, readDeadline(deadline));
      reportResult(command, session);
    });

  byOrganiser("cancel", "end the poll with nothing opened").action(
    async (link: string, _options, command) => {
      const session = await open(command, link);
      await cancelPoll(session);
      reportResult(command, session);
    },
  );

  byOrganiser("delete", "remove the poll and its record from the server")
    .option(...yesOption)
    .action(async (link: string, options: YesOption, command) => {
      const session = await open(command, link);
      organiserSecret(session);
      await confirm("This removes the poll and its record for everyone.", options.yes);
      await deletePoll(session);
      report(command, { deleted: true }, ["The poll is deleted."]);
    });
}

async function create(
  file: string,
  options: { server: string; roster?: string },
  command: Command,
): Promise<void> {
  if (!/^https?:\/\//.test(options.server) || !URL.canParse(options.server)) {
    throw new TacitError("wrong-link", "--server must be an address such as http://localhost:3000");
  }
  const draft = draftFromFile(
    await readJson(file),
    options.roster ? await rosterSeats(options.roster) : undefined,
  );
  const session = await open(command, await createPoll(deviceOf(command), options.server, draft));
  for (const warning of giveawayWarnings(session.description)) console.error(`Note: ${warning}`);
  await reportLinks(command, session);
}

async function close(link: string, options: YesOption, command: Command): Promise<void> {
  const session = await open(command, link);
  organiserSecret(session);
  const { state, voters } = session.snapshot().progress;
  const warning = closeWarning(session);
  if (warning === "below-quorum") {
    const quorum = session.description.terms.minTurnout;
    await confirm(
      `Only ${voters.length} voted and the quorum is ${quorum}: closing ends the poll with no result.`,
      options.yes,
    );
  }
  // Whoever orders an open poll closed is saying that they have not closed it before.
  if (warning === "no-history" && (state === "closing" || process.stdin.isTTY)) {
    await confirm(
      "This device has no history of the poll. If you have closed it before, a second opening could reveal a vote.",
      options.yes,
    );
  }
  await closePoll(session);
  reportResult(command, session);
}

async function rosterSeats(file: string): Promise<Invitee[]> {
  const { invitees, merged, problems } = readRoster(await readText(file));
  if (problems.length > 0)
    throw new TacitError("bad-file", `${file}: ${problems.map(describeProblem).join(" ")}`);
  for (const { row, intoRow } of merged)
    console.error(`Note: row ${row} repeats row ${intoRow}; they are one seat.`);
  return invitees;
}

function open(command: Command, link: string): Promise<PollSession> {
  return PollSession.open(deviceOf(command), link);
}

function takeSeat(session: PollSession, { seat: name }: SeatOption): Promise<HeldSeat> {
  const seats = session.description.terms.seats;
  const seat =
    name === undefined ? session.ownSeat : seats.findIndex((each) => nameKey(each.name) === nameKey(name));
  if (seat === -1) throw new TacitError("unknown-seat", `nobody on the list is called “${name}”`);
  if (seat !== undefined) return holdSeat(session, seat);
  const isShared = session.link.access.kind === "shared";
  throw new TacitError(
    "wrong-link",
    isShared ? "say who you are with --seat NAME" : "this link has no seat of its own",
  );
}

function reportResult(command: Command, session: PollSession): void {
  const { progress } = session.snapshot();
  report(command, resultOf(progress), resultLines(session.description.terms, progress));
}

async function reportLinks(command: Command, session: PollSession): Promise<void> {
  const links = await pollLinks(session);
  if (worksOnlyOnThisComputer(links.organiser))
    console.error("Note: these links work only on this computer.");
  report(command, links, [
    `Organiser link (keep it secret, and safe): ${links.organiser}`,
    ...(links.shared
      ? [`Link for everyone: ${links.shared}`]
      : links.seats.map(({ name, link }) => `${name}: ${link}`)),
    `To watch without a vote: ${links.observer}`,
  ]);
}
