/** Browsers round their clocks, most to a millisecond or less. */
const LEAST_MILLISECONDS = 20;

/** The mean time of each job. They run in turn, again and again, until each has taken long enough to measure. */
export function meanTimes<Name extends string>(jobs: Record<Name, () => unknown>): Record<Name, number> {
  const clocks = Object.entries<() => unknown>(jobs).map(([name, job]) => ({ name, job, spent: 0 }));
  let rounds = 0;
  while (clocks.some(({ spent }) => spent < LEAST_MILLISECONDS)) {
    for (const clock of clocks) {
      const start = performance.now();
      clock.job();
      clock.spent += performance.now() - start;
    }
    rounds += 1;
  }
  return Object.fromEntries(clocks.map(({ name, spent }) => [name, spent / rounds])) as Record<Name, number>;
}

export const meanTime = (job: () => unknown): number => meanTimes({ job }).job;
