import type { ReactNode } from "react";
import type { Progress, Seat, Terms } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";
import { useSeatSearch } from "./useSeatSearch.tsx";

export type SeatStatus = keyof typeof t.poll.seatStatus;

/** Lists ask about every seat, so each state of a poll is indexed once. */
const indexed = new WeakMap<Progress, { voters: Set<number>; aside: Set<number> }>();

export function statusOf(seat: number, progress: Progress): SeatStatus {
  const seats = indexed.get(progress) ?? { voters: new Set(progress.voters), aside: new Set(progress.aside) };
  indexed.set(progress, seats);
  if (seats.voters.has(seat)) return "voted";
  if (seats.aside.has(seat)) return "aside";
  return progress.state === "open" ? "awaited" : "absent";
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
  const { shown, field, more } = useSeatSearch(terms.seats, t.poll.findName);
  return (
    <>
      {field}
      <ul className="rows">
        {shown.map(({ seat, index }) => {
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
      {more}
    </>
  );
}
