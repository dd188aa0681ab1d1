import { type ReactNode, useState } from "react";
import { MAX_ROSTER_BYTES, type Roster } from "../../../client/roster/read.ts";
import { t } from "../../messages/index.ts";
import { Checkbox, Field } from "../../ui/fields.tsx";
import { SeatName } from "../shared/SeatList.tsx";
import { type Form, type FormSeat, wholeNumber } from "./form.ts";

const MOST_NOTES = 5;
const MOST_PREVIEWED = 60;

export interface FormProps {
  form: Form;
  change: (changed: Partial<Form>) => void;
}

export function SeatFields({
  form,
  change,
  roster,
  seats,
}: FormProps & { roster: Roster; seats: FormSeat[] }): ReactNode {
  const [isFileTooLarge, setFileTooLarge] = useState(false);

  async function load(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    setFileTooLarge(file.size > MAX_ROSTER_BYTES);
    if (file.size <= MAX_ROSTER_BYTES) change({ names: await file.text(), stakes: new Map() });
    input.value = "";
  }

  return (
    <div className="stack">
      <Field label={t.create.names} help={t.create.namesHelp}>
        {(ties) => (
          <textarea
            {...ties}
            rows={4}
            required
            spellCheck={false}
            placeholder={t.create.namesExample}
            value={form.names}
            onChange={(event) => change({ names: event.target.value })}
          />
        )}
      </Field>
      <label className="button small file">
        {t.create.loadFile}
        <input
          type="file"
          accept=".csv,.tsv,.txt,text/csv,text/plain"
          onChange={(event) => load(event.target)}
        />
      </label>
      <Notes
        className="note problem"
        notes={isFileTooLarge ? [t.create.fileTooLarge] : roster.problems.map(t.create.rosterProblem)}
      />
      <Notes
        className="quiet"
        notes={[
          ...roster.merged.map(({ row, intoRow }) => t.create.merged(row, intoRow)),
          ...roster.skipped.map(({ row, text }) => t.create.skipped(row, text)),
        ]}
      />
      <div className="side-by-side">
        <Field label={t.create.yourName}>
          {(ties) => (
            <input
              {...ties}
              dir="auto"
              autoComplete="name"
              required={form.voteToo}
              value={form.ownName}
              onChange={(event) => change({ ownName: event.target.value })}
            />
          )}
        </Field>
        <Checkbox label={t.create.voteToo} value={form.voteToo} onChange={(voteToo) => change({ voteToo })} />
      </div>
      {seats.length > 0 && (
        <ul className="chips" aria-label={t.create.seats(seats.length)}>
          <li className="count">{t.create.seats(seats.length)}</li>
          {seats.slice(0, MOST_PREVIEWED).map((seat, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: names can repeat while they are being typed
            <li key={index}>
              <SeatName seat={{ ...seat, weight: wholeNumber(seat.weight) }} isOwn={seat.isOwn} />
            </li>
          ))}
          {seats.length > MOST_PREVIEWED && (
            <li className="count">{t.create.andMore(seats.length - MOST_PREVIEWED)}</li>
          )}
        </ul>
      )}
    </div>
  );
}

function Notes({ notes, className }: { notes: string[]; className: string }): ReactNode {
  return (
    <div className={`${className} unless-empty`} aria-live="polite">
      {[...new Set(notes.slice(0, MOST_NOTES))].map((note) => (
        <p key={note}>{note}</p>
      ))}
      {notes.length > MOST_NOTES && <p>{t.create.andMore(notes.length - MOST_NOTES)}</p>}
    </div>
  );
}
