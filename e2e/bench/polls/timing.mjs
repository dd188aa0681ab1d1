/** A job that gives the milliseconds that `work` took. */
export const timed = (work) => async () => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/** The times that each job gives. The jobs alternate, so that a busy spell slows them alike. */
export async function allTimes(rounds, jobs) {
  const times = jobs.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, job] of jobs.entries()) times[index].push(await job());
  }
  return times;
}

export const best = (times) => Math.min(...times);

export const bestTimes = async (rounds, jobs) => (await allTimes(rounds, jobs)).map(best);

/** Round by round. Unlike a ratio of bests, it does not favour the job that fits into a short quiet spell. */
export function medianRatio(above, below) {
  const ratios = above.map((time, round) => time / below[round]).sort((a, b) => a - b);
  return (ratios[(ratios.length - 1) >> 1] + ratios[ratios.length >> 1]) / 2;
}
