// npm run bench -- polls
import { voterDownload } from "./polls/download.mjs";
import { floorFor } from "./polls/floor.mjs";
import { buildPoll } from "./polls/poll.mjs";
import { bestTimes } from "./polls/timing.mjs";

const FLOOR_TIMES = 1.3;
const DOWNLOAD_BYTES = 400_000;

const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;
const kb = (bytes) => `${(bytes / 1000).toFixed(0)} KB`;

function target(line, isMet) {
  console.log(`${line}: ${isMet ? "met" : "missed"}`);
  if (!isMet) process.exitCode = 1;
}

const hundred = buildPoll(100, { memberClosers: 3 });
const [verify, floor] = bestTimes(15, [hundred.verify, await floorFor(hundred.points)]);
target(
  `100 seats, 2 of 3 closers, ${hundred.points} points: verifying takes ${ms(verify)}, ` +
    `${(verify / floor).toFixed(2)} times the floor of ${ms(floor)} (at most ${FLOOR_TIMES})`,
  verify <= FLOOR_TIMES * floor,
);

const widest = hundred.steps.reduce((wider, step) => (step.points > wider.points ? step : wider));
console.log(`  Building the widest step, of ${widest.points} points: ${ms(bestTimes(5, [widest.build])[0])}`);
const accepting = bestTimes(
  5,
  [0, 49, 99].map((index) => hundred.steps[index].accept),
);
console.log(`  The server's core on steps 1, 50 and 100: ${accepting.map(ms).join(", ")}`);

const large = buildPoll(300, { memberClosers: 0 });
console.log(
  `  300 seats, one closer, ${large.points} points: verifying takes ${ms(bestTimes(3, [large.verify])[0])}`,
);

try {
  const files = await voterDownload();
  const total = files.reduce((sum, { bytes }) => sum + bytes, 0);
  target(
    `A voter downloads ${kb(total)} of compressed code (under ${kb(DOWNLOAD_BYTES)})`,
    total < DOWNLOAD_BYTES,
  );
  for (const { path, bytes } of files) console.log(`  ${kb(bytes).padStart(7)}  ${path}`);
} catch (error) {
  console.error(error);
  target("A voter's download could not be measured", false);
}
