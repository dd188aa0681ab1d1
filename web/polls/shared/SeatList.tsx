import { type ReactNode, useState } from "react";
import type { Progress, Seat, Terms } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

const SHOWN_AT_FIRST = 30;

export type SeatStatus = keyof typeof t.poll.seatStatus;

export function statusOf(seat: number, { voters, aside, state }: Progress): SeatStatus {
  if (voters.includes(seat)) return "voted";
  if (aside.includes(seat)) return "aside";
  return state === "open" ? "awaited" : "absent";
}

export function SeatName({
  seat,
  isOwn,
  email,
}: {
  seat: Omit<Seat, "kind">;
  isOwn?: boolean;
  email?: string;
}): ReactNode {
  const notes = [
    isOwn && t.poll.you,
    seat.weight > 1 && t.poll.weight(seat.weight),
    seat.veto && t.poll.veto,
  ].filter(Boolean);
  return (
    <span className="grow">
      <bdi>{seat.name}</bdi> {notes.length > 0 && <span className="quiet">({notes.join(", ")})</span>}
      {email && <small className="address">{email}</small>}
    </span>
  );
}

interface Props {
  terms: Terms;
  progress: Progress;
  ownSeat: number | undefined;
  emails?: (string | undefined)[];
  actions?: (seat: number) => ReactNode;
}

export function SeatList({ terms, progress, ownSeat, emails, actions }: Props): ReactNode {
  const [shown, setShown] = useState(SHOWN_AT_FIRST);
  return (
    <>
      <ul className="rows">
        {terms.seats.slice(0, shown).map((seat, index) => {
          const status = statusOf(index, progress);
          return (
            <li key={seat.name}>
              <SeatName seat={seat} isOwn={index === ownSeat} email={emails?.[index]} />
              <span className={status === "voted" ? "badge on" : "badge"}>{t.poll.seatStatus[status]}</span>
              {actions?.(index)}
            </li>
          );
        })}
      </ul>
      {shown < terms.seats.length && (
        <button type="button" className="plain" onClick={() => setShown(terms.seats.length)}>
          {t.poll.showAll(terms.seats.length)}
        </button>
      )}
    </>
  );
}
