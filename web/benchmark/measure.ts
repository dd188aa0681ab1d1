// What the benchmark's worker offers, in the shape of a wasm module.
import loadFloor from "#wasm/floor.js";
import loadPoll from "#wasm/poll.js";
import { type Figures, PRIMITIVES, type Stage } from "./figures.ts";
import { timePoll } from "./poll.ts";
import { randomTerms, timePrimitive } from "./primitives.ts";

const WARM_UP_VOTERS = 3;

const report = (stage: Stage): void => postMessage({ stage });

export default function load(): Promise<unknown> {
  return Promise.all([loadFloor(), loadPoll()]);
}

export function measure(voters: number): Figures {
  const terms = randomTerms();
  const primitives = PRIMITIVES.map((name, done) => {
    report({ name: "primitives", done, of: PRIMITIVES.length });
    return timePrimitive(name, terms);
  });
  // Browsers optimise code only once it has run for a while.
  timePoll(WARM_UP_VOTERS, (done) => report({ name: "warming", done, of: WARM_UP_VOTERS }));
  const poll = timePoll(voters, (done) =>
    report({ name: done < voters ? "voting" : "checking", done, of: voters }),
  );
  return { primitives, ...poll };
}
