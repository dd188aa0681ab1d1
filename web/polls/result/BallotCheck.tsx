import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { isTransient } from "../../../client/errors.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { result as words } from "../../messages/result.ts";
import { Problem } from "../../ui/Problem.tsx";
import { Checking } from "../shared/Checking.tsx";
import { useSnapshot } from "../useLivePoll.ts";

/** Up to this many ballots are checked unasked. */
const FEW_BALLOTS = 500;

/** Says what a decided counted poll's totals rest on, and checks the ballots. */
export default function BallotCheck({ session }: { session: PollSession }): ReactNode {
  const { count } = useSnapshot(session).progress;
  const { mutate, isPending, error } = useMutation({ mutationFn: () => session.checkBallots() });
  const isSmall = count !== undefined && count.ballots <= FEW_BALLOTS;
  useEffect(() => {
    if (isSmall) mutate();
  }, [isSmall, mutate]);

  if (!count) return null;
  if (error && !isTransient(error)) return <Problem error={error} />;
  if (count.checked === count.ballots) return <p className="quiet">{t.poll.verifiedTotals}</p>;
  if (isPending) return <Checking count={count} />;
  return (
    <>
      <p className="quiet">{t.poll.unchecked}</p>
      {error && <Problem error={error} />}
      <div className="actions">
        <button type="button" onClick={() => mutate()}>
          {words.checkAll}
        </button>
      </div>
    </>
  );
}
