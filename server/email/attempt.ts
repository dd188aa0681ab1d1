import type { Logger } from "pino";
import type { Courier } from "./courier.ts";
import type { Jobs, TakenJob } from "./jobs.ts";
import type { Delivery, MailKind } from "./mailer.ts";

const LONGEST_WAIT_SECONDS = 3600;
const GIVE_UP_AFTER_SECONDS = 24 * 3600;

export interface AttemptContext {
  jobs: Jobs;
  courier: Courier;
  kinds: ReadonlyMap<string, MailKind<unknown>>;
  firstWaitSeconds: number;
  log: Logger;
}

/** Tries one job once, reports how that went, and then finishes or postpones it. */
export async function attempt(context: AttemptContext, taken: TakenJob, signal: AbortSignal): Promise<void> {
  const { jobs, courier, kinds, firstWaitSeconds, log } = context;
  const { data } = taken;
  const isLast = data.waitedSeconds >= GIVE_UP_AFTER_SECONDS;
  const logFailure = (error: Error): void =>
    log.error({ kind: data.kind, stack: error.stack }, "An email job failed");

  function tryLater(mayHaveArrived: boolean): Promise<void> {
    if (isLast) return jobs.finish(taken);
    // Each wait is twice the one before, up to the longest.
    const wait = Math.min(firstWaitSeconds + data.waitedSeconds, LONGEST_WAIT_SECONDS);
    return jobs.postpone(taken, { ...data, waitedSeconds: data.waitedSeconds + wait, mayHaveArrived }, wait);
  }

  const kind = data.version === 1 ? kinds.get(data.kind) : undefined;
  let delivery: Delivery | undefined;
  try {
    // A newer server on the same database may know it.
    if (!kind) throw new Error("this version of Tacit does not know the job");
    delivery = await courier.deliver(() => kind.compose(data.job), signal);
  } catch (error) {
    logFailure(error as Error);
    return tryLater(data.mayHaveArrived);
  }
  if (!delivery) return jobs.finish(taken);

  if ("reason" in delivery) {
    const status = isLast ? "failed" : delivery.status;
    delivery = { ...delivery, status, mayHaveArrived: delivery.mayHaveArrived || data.mayHaveArrived };
  }
  // A report that fails is no reason to send the letter again.
  await kind.report?.(data.job, delivery).catch(logFailure);
  return delivery.status === "retrying" ? tryLater(delivery.mayHaveArrived) : jobs.finish(taken);
}
