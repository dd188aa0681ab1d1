/** A job that gives the milliseconds that `work` took. */
export const timed = (work) => async () => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/** The best time that each job gives. The jobs alternate, so that a busy spell slows them alike. */
export async function bestTimes(rounds, jobs) {
  const best = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) best[index] = Math.min(best[index], await job());
  }
  return best;
}
