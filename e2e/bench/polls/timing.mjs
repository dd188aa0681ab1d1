/** The best time of each job in milliseconds. The jobs alternate, so that a busy spell slows them alike. */
export function bestTimes(rounds, jobs) {
  const best = jobs.map(() => Number.POSITIVE_INFINITY);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) {
      const start = performance.now();
      job();
      best[index] = Math.min(best[index], performance.now() - start);
    }
  }
  return best;
}
