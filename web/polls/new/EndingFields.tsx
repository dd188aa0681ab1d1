import type { ReactNode } from "react";
import { t } from "../../messages/index.ts";
import { Checkbox, Field, Options, TimeField } from "../../ui/fields.tsx";
import type { FormProps } from "./SeatFields.tsx";

export function EndingFields({ form, change, seats }: FormProps & { seats: number }): ReactNode {
  // A shared link always needs the organiser to close.
  const isShared = form.links === "shared";
  const closer = isShared ? "organiser" : form.closer;
  const options: Record<string, string[]> = isShared
    ? { organiser: t.create.closers.organiser }
    : t.create.closers;
  const usualQuorum =
    seats < 2 ? t.create.quorumDefault : t.create.quorumOf(Math.floor(seats / 2) + 1, seats);
  return (
    <Options
      label={t.create.ending}
      options={options}
      value={closer}
      onChange={(picked) => change({ closer: picked as typeof closer })}
    >
      <div className="side-by-side top">
        <TimeField
          label={t.create.deadline}
          value={form.deadline}
          whenEmpty={t.create.noDeadline}
          onChange={(deadline) => change({ deadline })}
        />
        {closer === "organiser" && (
          <Field label={t.create.quorum} help={t.create.quorumHelp}>
            {(ties) => (
              <input
                {...ties}
                type="number"
                min={2}
                placeholder={usualQuorum}
                value={form.quorum}
                onChange={(event) => change({ quorum: event.target.value })}
              />
            )}
          </Field>
        )}
      </div>
      {closer === "organiser" && form.deadline && (
        <Checkbox
          label={t.create.closesEarly}
          value={form.closesEarly}
          onChange={(closesEarly) => change({ closesEarly })}
        />
      )}
    </Options>
  );
}
