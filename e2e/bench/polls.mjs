// npm run bench -- polls
import { auditRecord } from "../../dist/client/audit/index.js";
import { nativeCore } from "./common/native.mjs";
import { kb, ms, target } from "./common/report.mjs";
import { crowdTimes } from "./polls/crowd.mjs";
import { voterDownload } from "./polls/download.mjs";
import { floorFor } from "./polls/floor.mjs";
import { buildPoll } from "./polls/poll.mjs";
import { allTimes, best, bestTimes, medianRatio, timed } from "./polls/timing.mjs";
import { workerTimes } from "./polls/workers.mjs";

const DOWNLOAD_BYTES = 400_000;

const times = (ratio) => `${ratio.toFixed(2)} times`;
const atMost = (line, ratio, limit) => target(`${line}: ${times(ratio)} (at most ${limit})`, ratio <= limit);
const atLeast = (line, ratio, limit) =>
  target(`${line}: ${times(ratio)} faster (at least ${limit})`, ratio >= limit);

const native = nativeCore();
const hundred = buildPoll(100);
const { manifest, steps } = hundred.record;
console.log(`A majority with 2 of 3 closers. At 100 seats its steps hold ${hundred.points} points.`);

const byVerifier = await allTimes(20, [
  hundred.verify,
  timed(floorFor(hundred.points)),
  async () => Number(await native(["verify"], [manifest, ...steps])),
]);
const [verify, floor, natively] = byVerifier.map(best);
atMost(
  `Verifying 100 seats on one thread, ${ms(verify)}, against the floor's ${ms(floor)}`,
  verify / floor,
  1.1,
);
console.log(`  The median of the rounds: ${times(medianRatio(...byVerifier))}`);

const [noble] = await bestTimes(4, [
  timed(() => {
    if (!auditRecord(hundred.record).valid) throw new Error("the second verifier refuses the record");
  }),
]);
atLeast(`The same against the noble verifier's ${ms(noble)}`, noble / verify, 7);
atMost(`The same against native's ${ms(natively)}`, verify / natively, 3.3);

const byWorkers = await workerTimes(hundred);
const [oneWorker, twoWorkers] = byWorkers.map(best);
atLeast(
  `Two workers in Chromium, ${ms(twoWorkers)}, against one's ${ms(oneWorker)}`,
  oneWorker / twoWorkers,
  1.5,
);
console.log(`  The median of the rounds: ${times(medianRatio(...byWorkers))}`);

const widest = hundred.steps.reduce((wider, step) => (step.points > wider.points ? step : wider));
const [cold, afterClick] = await bestTimes(10, [widest.build, widest.finish]);
atMost(
  `The widest step (${widest.points} points) after the click, ${ms(afterClick)}, against ${ms(cold)} from cold`,
  afterClick / cold,
  0.5,
);

const { together, inTurn } = await crowdTimes(100);
atMost(
  `100 voters at once, ${ms(together)}, against ${ms(inTurn)} one after another`,
  together / inTurn,
  1.5,
);

const sized = [buildPoll(300), buildPoll(30)];
const [large, small] = (
  await bestTimes(
    4,
    sized.map((poll) => poll.verify),
  )
).map((time, index) => (1000 * time) / sized[index].points);
atMost(
  `Verifying a point at 300 seats, ${large.toFixed(1)} µs, against ${small.toFixed(1)} µs at 30`,
  large / small,
  1,
);

for (const seats of [5, 10]) {
  const each = await bestTimes(
    10,
    buildPoll(seats).steps.map((step) => step.visit),
  );
  const guide = seats === 10 ? " (guide: under 20 ms)" : "";
  console.log(
    `  Each of ${seats} voters computes for ${ms(Math.min(...each))} to ${ms(Math.max(...each))}; the last, ${ms(each.at(-1))}${guide}`,
  );
}
const [lastStep] = await bestTimes(5, [hundred.steps.at(-1).build]);
console.log(`  The last of 100 on two workers: about ${ms(twoWorkers + lastStep)} (guide: under 250 ms)`);
const accepting = await bestTimes(
  5,
  [0, 49, 99].map((index) => hundred.steps[index].accept),
);
console.log(`  The server's core on steps 1, 50 and 100: ${accepting.map(ms).join(", ")}`);

const files = await voterDownload();
const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
target(
  `A voter downloads ${kb(total)} of compressed code (under ${kb(DOWNLOAD_BYTES)})`,
  total < DOWNLOAD_BYTES,
);
for (const { path, bytes } of files) console.log(`  ${kb(bytes).padStart(7)}  ${path}`);
