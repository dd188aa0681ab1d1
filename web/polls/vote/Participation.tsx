import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Problem } from "../../ui/Problem.tsx";
import { SeatList } from "../shared/SeatList.tsx";
import { Turnout } from "../shared/Standing.tsx";
import { useSnapshot } from "../useLivePoll.ts";

/** Who has voted. In a large counted poll that is fetched only when someone asks. */
export function Participation({ session, ownSeat }: { session: PollSession; ownSeat?: number }): ReactNode {
  const { progress, isSkipped } = useSnapshot(session);
  const { terms } = session.description;
  const syncing = useMutation({ mutationFn: () => session.sync() });
  return (
    <section className="stack tight">
      <h2>{t.poll.invited}</h2>
      {isSkipped ? (
        <>
          <p className="quiet">{t.poll.skipped(terms.seats.length)}</p>
          {syncing.error && <Problem error={syncing.error} />}
          <div className="actions">
            <button type="button" disabled={syncing.isPending} onClick={() => syncing.mutate()}>
              {syncing.isPending ? t.poll.verifying : t.poll.showTurnout}
            </button>
          </div>
        </>
      ) : (
        <>
          {progress.state === "open" && <Turnout terms={terms} progress={progress} />}
          <SeatList terms={terms} progress={progress} ownSeat={ownSeat} />
        </>
      )}
    </section>
  );
}
