// npm run bench -- counted
import { isDeepStrictEqual } from "node:util";
import { nativeCore } from "./common/native.mjs";
import { kb, ms, target } from "./common/report.mjs";
import { withServer } from "./common/site.mjs";
import { closeInBrowser, withVoter } from "./counted/pages.mjs";
import { fillPoll, OPTIONS } from "./counted/poll.mjs";

const [SMALL, LARGE] = [1000, 10_000];
const MOST_BYTES = 500e6;
const MOST_TIMES = 12;

const native = nativeCore();

function measure(server, seats) {
  return fillPoll(server, native, seats).then((poll) =>
    withVoter(poll, async (voter) => {
      const closer = await closeInBrowser(poll);
      const { count } = (await poll.organiser.sync()).progress;
      return {
        poll,
        closer,
        voter: { ...voter.cast, later: await voter.comeBack() },
        totals: count.totals?.[0],
      };
    }),
  );
}

const [small, large] = await withServer(async (server) => [
  await measure(server, SMALL),
  await measure(server, LARGE),
]);
const { poll, voter, closer, totals } = large;

target(
  `${LARGE} seats and ${OPTIONS.length} options (${poll.organiser.description.points} points) end with the totals ` +
    `${totals}, as counted plainly`,
  isDeepStrictEqual(totals, poll.plainTotals),
);
console.log(
  `  The server takes a ballot in ${ms(poll.msPerBallot)}; among ${SMALL} seats, ${ms(small.poll.msPerBallot)}`,
);

target(
  `The last voter downloads the manifest (${kb(voter.before.bytes)}), ${voter.before.stubs} stubs and ` +
    `${voter.before.ballots} ballots before voting (only the manifest)`,
  voter.before.stubs + voter.before.ballots === 0,
);
console.log(
  `  From opening the link to the ballot: ${ms(voter.openingMs)}; from the click to the receipt: ${ms(voter.castingMs)}`,
);
target(
  `Later they check the receipt from ${voter.later.stubs} stubs and ${voter.later.ballots} ballots ` +
    `(${kb(voter.later.bytes)} with the manifest; no ballots)`,
  voter.later.stubs === LARGE && voter.later.ballots === 0,
);

target(
  `A closer checks ${closer.ballots} ballots (${kb(closer.bytes)}) in Chromium in ${ms(closer.checkingMs)}, ` +
    `${(closer.checkingMs / small.closer.checkingMs).toFixed(1)} times the ${ms(small.closer.checkingMs)} ` +
    `for ${SMALL} (at most ${MOST_TIMES})`,
  closer.ballots === LARGE && closer.checkingMs <= MOST_TIMES * small.closer.checkingMs,
);
target(`Its progress bar shows ${closer.barValues} different values (at least 3)`, closer.barValues >= 3);
target(
  `Its page and workers hold at most ${(closer.peakBytes / 1e6).toFixed(0)} MB (under ${MOST_BYTES / 1e6})`,
  closer.peakBytes < MOST_BYTES,
);
