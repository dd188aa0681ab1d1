import { loadCore } from "../../../dist/cli/device.js";
import { call } from "../../../dist/client/http.js";
import { createPoll, pollLinks } from "../../../dist/client/polls/organise.js";
import { readPollFile } from "../../../dist/client/polls/poll-file.js";
import { PollSession } from "../../../dist/client/polls/session.js";
import { memoryStore } from "../../../dist/client/store.js";
import { pollRoutes } from "../../../dist/server/api/polls.js";

export const OPTIONS = ["Ash", "Beech", "Cedar", "Elm", "Fir"];
const AT_ONCE = 8;

/** Uneven, and at most two for each seat. */
const picksOf = (seat) =>
  OPTIONS.map((_, option) => Number(option === seat % 3 || option === (seat * seat) % 7));

/** An approval poll in which all but the last seat have voted, through the server. Their ballots are made natively. */
export async function fillPoll(server, native, seats) {
  const device = { core: loadCore(), store: memoryStore() };
  const { draft } = readPollFile({
    title: "Which trees?",
    counted: true,
    seats: Array.from({ length: seats }, (_, seat) => `Member ${seat + 1}`),
    questions: [{ rule: { kind: "approval", options: OPTIONS, atMost: 2 } }],
  });
  const organiser = await PollSession.open(device, await createPoll(device, server.url, draft));
  const picks = draft.seats.map((_, seat) => picksOf(seat));
  const { poll, path } = organiser.link;
  const votes = await native(
    ["vote", poll, path.split("#")[1]],
    [organiser.snapshot().verified.manifest, ...picks.slice(0, -1)],
  );

  const waiting = votes.entries();
  async function castInTurn() {
    for (const [seat, line] of waiting) {
      const [step, request] = line.split(" ");
      await call(organiser.link, pollRoutes.cast, { seat, step, request });
    }
  }
  const start = performance.now();
  await Promise.all(Array.from({ length: AT_ONCE }, castInTurn));
  const msPerBallot = (performance.now() - start) / votes.length;

  const links = await pollLinks(organiser);
  return {
    organiser,
    organiserLink: links.organiser,
    last: { link: links.seats.at(-1).link, picks: OPTIONS.filter((_, option) => picks.at(-1)[option]) },
    plainTotals: OPTIONS.map((_, option) => picks.filter((picked) => picked[option]).length),
    msPerBallot,
  };
}
