import { type ReactNode, useRef } from "react";
import { t } from "../../../messages/index.ts";
import { question as words } from "../../../messages/question.ts";
import { localZone } from "../../../ui/time.ts";
import { type SlotRow, slotOf } from "./settings.ts";

interface Props {
  label: string;
  rows: SlotRow[];
  onChange: (rows: SlotRow[]) => void;
}

export function SlotFields({ label, rows, onChange }: Props): ReactNode {
  const adder = useRef<HTMLButtonElement>(null);

  function remove(index: number): void {
    onChange(rows.toSpliced(index, 1));
    adder.current?.focus();
  }

  return (
    <fieldset>
      <legend>{label}</legend>
      <p className="quiet">{words.slotsHelp(localZone())}</p>
      <div className="slot-row quiet" aria-hidden>
        <span>{words.day}</span>
        <span>{words.time}</span>
      </div>
      {rows.map(({ day, time }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row is known only by its place
        <div key={index} className="slot-row">
          <input
            type="date"
            required
            max="9999-12-30"
            aria-label={words.dayOf(index + 1)}
            value={day}
            onChange={({ target }) => onChange(rows.with(index, { day: target.value, time }))}
          />
          <input
            type="time"
            aria-label={words.timeOf(index + 1)}
            value={time}
            onChange={({ target }) => onChange(rows.with(index, { day, time: target.value }))}
          />
          <button
            type="button"
            aria-label={words.removeSlot(index + 1)}
            disabled={rows.length <= 2}
            onClick={() => remove(index)}
          >
            ×
          </button>
          {day && !slotOf({ day, time }) && (
            <p className="note problem" role="alert">
              {t.common.noSuchTime(localZone())}
            </p>
          )}
        </div>
      ))}
      <button
        ref={adder}
        type="button"
        className="small"
        onClick={() => onChange([...rows, { day: "", time: rows.at(-1)?.time ?? "" }])}
      >
        {words.addSlot}
      </button>
    </fieldset>
  );
}
