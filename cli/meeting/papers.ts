import type { Command } from "commander";
import { holdersAt, rollOf } from "../../client/meetings/attendance.ts";
import { followMotion, seatsToCast } from "../../client/meetings/motions.ts";
import type { MeetingSession } from "../../client/meetings/session.ts";
import type { PollSession } from "../../client/polls/session.ts";
import { howToChoose } from "../../client/rules/choices.ts";
import { ballotOf, revealInWords, ruleInWords } from "../../client/rules/index.ts";
import { report } from "../io.ts";
import { resultLines, resultOf } from "../poll/result.ts";
import { rollLines } from "./attendance.ts";
import { motionOf, open } from "./open.ts";

interface Summary {
  value: object;
  lines: string[];
  poll?: PollSession;
}

async function summarise(session: MeetingSession, index: number): Promise<Summary> {
  const [number, poll] = [index + 1, await followMotion(session, index)];
  if (!poll)
    return {
      value: { number, state: "missing" },
      lines: [`Motion ${number} is missing from the server, so it was not checked.`],
    };
  if (poll.snapshot().progress.outcomes) await poll.checkBallots();
  const [{ terms }, { progress }] = [poll.description, poll.snapshot()];
  const [title, ...result] = resultLines(terms, progress);
  const fingerprints = { fingerprint: poll.link.manifestHash, recordFingerprint: progress.head };
  return {
    poll,
    value: { number, title, ...resultOf(terms, progress), ...fingerprints },
    lines: [
      `Motion ${number}: ${title}`,
      ...(terms.description ? [terms.description] : []),
      ...terms.questions.map(({ text, rule }) => `${text || "Rule"}: ${ruleInWords(rule, terms.seats)}`),
      `Quorum: ${terms.minTurnout}`,
      ...result,
      `Fingerprint: ${fingerprints.fingerprint}`,
      `Record fingerprint: ${fingerprints.recordFingerprint}`,
    ],
  };
}

function heading({ link, snapshot }: MeetingSession): Summary {
  const { terms, isAdjourned, heads } = snapshot();
  const { title, chair } = terms;
  return {
    value: {
      title,
      chair,
      adjourned: isAdjourned,
      fingerprint: link.charterHash,
      logFingerprint: heads.at(-1),
    },
    lines: [
      title,
      ...(chair ? [`Chair: ${chair}`] : []),
      isAdjourned ? "Adjourned." : "Not yet adjourned.",
      `Meeting fingerprint: ${link.charterHash}`,
      `Log fingerprint: ${heads.at(-1)}`,
    ],
  };
}

export async function show(link: string, _options: object, command: Command): Promise<void> {
  const session = await open(command, link);
  const snapshot = session.snapshot();
  const [top, last] = [heading(session), snapshot.motions.length - 1];
  const attendance = rollOf(snapshot.terms.seats, holdersAt(snapshot));
  const motion = last >= 0 ? await summarise(session, last) : undefined;
  const poll = motion?.poll?.snapshot().progress.state === "open" ? motion.poll : undefined;
  const casts = poll ? seatsToCast(session, last, poll).map(({ name }) => name) : [];
  const help = poll?.description.terms.questions.flatMap(({ rule }) => [
    revealInWords(rule, poll.description.terms),
    `Choose ${howToChoose(ballotOf(rule))}`,
  ]);
  report(command, { ...top.value, attendance, motion: motion?.value ?? null, casts }, [
    ...top.lines,
    ...rollLines(attendance),
    "",
    ...(motion?.lines ?? ["No motion has been opened yet."]),
    ...(help ?? []),
    ...(casts.length > 0 ? [`This link votes for: ${casts.join("; ")}`] : []),
  ]);
}

export async function minutes(link: string, _options: object, command: Command): Promise<void> {
  const session = await open(command, link);
  const snapshot = session.snapshot();
  const { value, lines } = heading(session);
  const motions: object[] = [];
  const missing: number[] = [];
  for (const index of snapshot.motions.keys()) {
    const motion = await summarise(session, index);
    const attendance = rollOf(snapshot.terms.seats, holdersAt(snapshot, index));
    if (!motion.poll) missing.push(index + 1);
    motions.push({ ...motion.value, attendance });
    lines.push("", ...motion.lines, ...rollLines(attendance));
  }
  lines.push("", "To verify: run `tacit meeting minutes LINK`, and compare the fingerprints.");
  if (missing.length > 0) {
    lines.unshift(`INCOMPLETE: the server gave no record of motion ${missing.join(", ")}.`, "");
    process.exitCode = 1;
  }
  report(command, { ...value, complete: missing.length === 0, motions }, lines);
}

export async function exportRecord(
  link: string,
  options: { motion?: number },
  command: Command,
): Promise<void> {
  const record = await (await motionOf(await open(command, link), options.motion)).poll.record();
  report(command, record, [JSON.stringify(record, null, 2)]);
}
