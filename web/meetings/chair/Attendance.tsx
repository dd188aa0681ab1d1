import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useMemo } from "react";
import type { Holders, Seat } from "#wasm/poll.js";
import { everyonePresent, heldBy, rollOf, withHolder } from "../../../client/meetings/attendance.ts";
import { t } from "../../messages/index.ts";
import { meeting as words } from "../../messages/meeting.ts";
import { SeatName } from "../../polls/shared/SeatList.tsx";
import { useSeatSearch } from "../../polls/shared/useSeatSearch.tsx";
import { Problem } from "../../ui/Problem.tsx";
import type { MeetingProps } from "../MeetingByLink.tsx";
import type { AttendanceDraft } from "./useAttendance.ts";

interface Props extends MeetingProps {
  attendance: AttendanceDraft;
  isLocked: boolean;
}

export function Attendance({ session, attendance, isLocked }: Props): ReactNode {
  const { holders, isChanged, change, undo, save } = attendance;
  const { terms } = session.snapshot();
  const seats = useMemo(() => terms.seats.map((seat): Seat => ({ ...seat, kind: "link" })), [terms]);
  const { shown, field, more } = useSeatSearch(seats, t.poll.findName);
  const saving = useMutation({ mutationFn: save });
  return (
    <section className="card stack tight">
      <h2>{words.attendance}</h2>
      <p role="status">{words.roll(rollOf(seats, holders))}</p>
      {isLocked ? (
        <p className="quiet">{words.attendanceLocked}</p>
      ) : (
        <details>
          <summary>{words.changeAttendance}</summary>
          <fieldset className="stack tight" disabled={saving.isPending} aria-label={words.attendance}>
            <p className="quiet">{words.attendanceHelp}</p>
            <div className="actions">
              <button type="button" className="small" onClick={() => change(everyonePresent(seats))}>
                {words.allPresent}
              </button>
              <button type="button" className="small" onClick={() => change(seats.map(() => undefined))}>
                {words.allAbsent}
              </button>
            </div>
            {field}
            <ul className="rows roll">
              {shown.map(({ seat, index }) => (
                <li key={seat.name}>
                  <Row
                    {...{ seats, seat, index, holders }}
                    onMark={(holder) => change(withHolder(holders, index, holder))}
                  />
                </li>
              ))}
            </ul>
            {more}
          </fieldset>
        </details>
      )}
      {saving.error && <Problem error={saving.error} />}
      {isChanged && !isLocked && (
        <div className="actions centred unsaved">
          <button
            type="button"
            className="primary"
            disabled={saving.isPending}
            onClick={() => saving.mutate()}
          >
            {words.saveAttendance}
          </button>
          <button type="button" className="plain" onClick={undo}>
            {words.undo}
          </button>
          <p className="quiet">{words.unsaved}</p>
        </div>
      )}
    </section>
  );
}

interface RowProps {
  seats: Seat[];
  seat: Seat;
  index: number;
  holders: Holders;
  onMark: (holder: number | undefined) => void;
}

function Row({ seats, seat, index, holders, onMark }: RowProps): ReactNode {
  const isPresent = holders[index] === index;
  const proxies = heldBy(holders, index).length - 1;
  return (
    <>
      <label className="checkbox grow">
        <input type="checkbox" checked={isPresent} onChange={() => onMark(isPresent ? undefined : index)} />
        <SeatName seat={seat} />
      </label>
      {proxies > 0 && <span className="badge on">{words.holds(proxies)}</span>}
      {!isPresent && (
        <select
          className="small"
          aria-label={words.proxyOf(seat.name)}
          value={holders[index] ?? ""}
          onChange={({ target }) => onMark(target.value ? Number(target.value) : undefined)}
        >
          <option value="">{words.noProxy}</option>
          {seats.map(
            ({ name }, holder) =>
              holders[holder] === holder && (
                <option key={name} value={holder}>
                  {words.heldBy(name)}
                </option>
              ),
          )}
        </select>
      )}
    </>
  );
}
