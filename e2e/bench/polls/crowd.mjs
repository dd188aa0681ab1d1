import { loadCore } from "../../../dist/cli/device.js";
import { createPoll, pollLinks } from "../../../dist/client/polls/organise.js";
import { PollSession } from "../../../dist/client/polls/session.js";
import { holdSeat, vote } from "../../../dist/client/polls/vote.js";
import { memoryStore } from "../../../dist/client/store.js";
import { withServerProcess } from "../common/site.mjs";
import { majorityOf, threeClosers } from "./poll.mjs";
import { timed } from "./timing.mjs";

/** From the first link's opening to the last receipt, through the real client and server. The voters share a thread. */
export function crowdTimes(seats) {
  const core = loadCore();
  const newDevice = () => ({ core, store: memoryStore() });

  async function visit(link, seat) {
    const session = await PollSession.open(newDevice(), link);
    await vote(await holdSeat(session, seat), [seat % 2 ? "no" : "yes"]);
  }

  async function timePoll(server, visitAll) {
    const draft = { ...majorityOf(seats), closers: threeClosers() };
    const organiser = await PollSession.open(newDevice(), await createPoll(newDevice(), server, draft));
    const links = (await pollLinks(organiser)).seats.map(({ link }) => link);
    const time = await timed(() => visitAll(links))();
    if ((await organiser.sync()).progress.state !== "decided") throw new Error("a vote is missing");
    return time;
  }

  return withServerProcess(async (server) => ({
    together: await timePoll(server, (links) => Promise.all(links.map(visit))),
    inTurn: await timePoll(server, async (links) => {
      for (const [seat, link] of links.entries()) await visit(link, seat);
    }),
  }));
}
