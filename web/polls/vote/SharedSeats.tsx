import { type ReactNode, useState } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { statusOf } from "../shared/SeatList.tsx";
import { useSeatSearch } from "../shared/useSeatSearch.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import { SeatPanel } from "./SeatPanel.tsx";

/** With one link for everyone, people first say who they are. */
export function SharedSeats({ session }: { session: PollSession }): ReactNode {
  const { progress, history } = useSnapshot(session);
  const [seat, setSeat] = useState(() => {
    const usedHere = Object.entries(history.seats);
    const latest =
      usedHere.find(([, { pending }]) => pending) ?? usedHere.findLast(([, { receipt }]) => receipt);
    return latest && Number(latest[0]);
  });
  const { shown, field, more } = useSeatSearch(session.description.terms.seats, t.poll.findOwnName, "shared");
  const isOpen = progress.state === "open";

  if (seat !== undefined) {
    return (
      <div className="stack tight">
        <SeatPanel key={seat} session={session} seat={seat} />
        {isOpen && (
          <button type="button" className="plain" onClick={() => setSeat(undefined)}>
            {t.poll.otherName}
          </button>
        )}
      </div>
    );
  }
  if (!isOpen) return null;
  return (
    <section className="card stack">
      <h2>{t.poll.pickName}</h2>
      <p className="note">{t.poll.sharedWarning}</p>
      <p>{t.poll.pickNameHelp}</p>
      {field}
      <div className="names">
        {shown.map(({ seat: { name }, index }) => {
          const status = statusOf(index, progress);
          return (
            <button key={name} type="button" disabled={status !== "awaited"} onClick={() => setSeat(index)}>
              <bdi>{name}</bdi> {status !== "awaited" && <small>{t.poll.seatStatus[status]}</small>}
            </button>
          );
        })}
      </div>
      {more}
    </section>
  );
}
