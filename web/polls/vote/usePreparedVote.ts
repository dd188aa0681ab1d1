import { useEffect, useEffectEvent } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { useSnapshot } from "../useLivePoll.ts";

/** While others are voting, the work would be out of date before it was done. */
const CALM_MS = 300;

/**
 * While the ballot is on screen, has the core do what does not depend on the choice. Nothing is stored or sent,
 * and `secretOf` must change nothing either.
 */
export function usePreparedVote(
  session: PollSession,
  { isAwaited, isOffered }: { isAwaited: boolean; isOffered: boolean },
  secretOf: () => Promise<string>,
): void {
  const { head, count } = useSnapshot(session).progress;
  const prepare = useEffectEvent(async () =>
    session.device.core.prepareVote(session.snapshot().verified, await secretOf()),
  );
  const isUseful = isAwaited && !count;
  const isWanted = isUseful && isOffered;
  // biome-ignore lint/correctness/useExhaustiveDependencies: each head needs its own
  useEffect(() => {
    if (!isWanted) return;
    // Voting does the same work if this fails, and then says why.
    const timer = setTimeout(() => prepare().catch(() => {}), CALM_MS);
    return () => clearTimeout(timer);
  }, [isWanted, head]);

  useEffect(() => {
    if (isUseful) return () => void session.device.core.forgetPrepared().catch(() => {});
  }, [isUseful, session]);
}
