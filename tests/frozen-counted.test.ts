// The samples come from freeze-counted.mjs. Their secrets guard nothing.
import { expect, test } from "vitest";
import { closePoll } from "../client/polls/close.ts";
import type { History } from "../client/polls/history.ts";
import { PollSession } from "../client/polls/session.ts";
import { holdSeat, resumeVote, vote } from "../client/polls/vote.ts";
import { databases } from "../server/testing/databases.ts";
import { newDevice } from "./support/polls.ts";
import { sample, serverWithRows } from "./support/samples.ts";

const saved: { organiser: string; seats: string[]; store: Record<string, History> } = JSON.parse(
  sample("counted-poll-device.json"),
);

test.each(databases)(
  "on $name, a counted poll and a device saved by an earlier build carry on",
  async (database) => {
    const { url } = await serverWithRows(database, sample("counted-poll.sql"));
    const device = newDevice();
    for (const [key, history] of Object.entries(saved.store)) await device.store.update(key, () => history);
    const seat = async (index: number) =>
      holdSeat(await PollSession.open(device, url + saved.seats[index]), index);

    const ana = await seat(0);
    expect(ana.session.snapshot().progress).toMatchObject({ aside: [4], count: { cast: [2, 1, 0, 0, 0] } });
    expect(await resumeVote(ana)).toBe(Object.values(saved.store)[0]?.seats[0]?.receipt);
    await resumeVote(await seat(1));
    await resumeVote(await seat(2));
    await vote(await seat(3), ["Oslo"]);

    const { progress } = await closePoll(await PollSession.open(device, url + saved.organiser));
    expect(progress).toMatchObject({ outcomes: [["Rome"]], count: { ballots: 6, totals: [[1, 4, 1]] } });
  },
);
