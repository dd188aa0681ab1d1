import { type ReactNode, useState } from "react";
import { nameKey } from "../../../client/roster/read.ts";
import { t } from "../../messages/index.ts";
import { Checkbox, Field, Options, Select } from "../../ui/fields.tsx";
import type { FormSeat, RuleForm, Stake } from "./form.ts";
import type { FormProps } from "./SeatFields.tsx";

type Props = FormProps & { seats: FormSeat[] };

export function RuleFields({ form, change, seats }: Props): ReactNode {
  const { rule } = form;
  const changeRule = (changed: Partial<RuleForm>): void => change({ rule: { ...rule, ...changed } });
  if (form.keptQuestions) return <p className="note">{t.create.keptQuestions}</p>;
  return (
    <Options
      label={t.create.rule}
      options={t.create.presets}
      value={rule.preset}
      onChange={(preset) => changeRule({ preset })}
    >
      {rule.preset === "custom" && (
        <div className="side-by-side">
          <Select
            label={t.create.comparison}
            options={t.create.comparisons}
            value={rule.comparison}
            onChange={(comparison) => changeRule({ comparison })}
          />
          <Field label={t.create.fraction}>
            {(ties) => (
              <input
                {...ties}
                required
                value={rule.fraction}
                onChange={(event) => changeRule({ fraction: event.target.value })}
              />
            )}
          </Field>
          <Select
            label={t.create.basis}
            options={t.create.bases}
            value={rule.of}
            onChange={(of) => changeRule({ of })}
          />
        </div>
      )}
      {rule.preset !== "noObjection" && (
        <>
          <Checkbox
            label={t.create.abstain}
            value={rule.abstain}
            onChange={(abstain) => changeRule({ abstain })}
          />
          {seats.length > 0 && <Stakes form={form} change={change} seats={seats} />}
        </>
      )}
    </Options>
  );
}

function Stakes({ form, change, seats }: Props): ReactNode {
  // A thousand rows of fields would slow down typing, so they exist only while shown.
  const [isOpen, setOpen] = useState(false);
  const set = ({ name, weight, veto }: FormSeat, changed: Partial<Stake>): void =>
    change({ stakes: new Map(form.stakes).set(nameKey(name), { weight, veto, ...changed }) });
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{t.create.weights}</summary>
      <p className="quiet">{t.create.weightsHelp}</p>
      <ul className="rows">
        {isOpen &&
          seats.map((seat) => (
            <li key={seat.name}>
              <bdi className="grow">{seat.name}</bdi>
              <input
                className="narrow"
                type="number"
                min={1}
                required
                aria-label={t.create.weightOf(seat.name)}
                value={seat.weight}
                onChange={(event) => set(seat, { weight: event.target.value })}
              />
              <label className="checkbox">
                <input
                  type="checkbox"
                  aria-label={t.create.vetoOf(seat.name)}
                  checked={seat.veto}
                  onChange={(event) => set(seat, { veto: event.target.checked })}
                />
                {t.create.veto}
              </label>
            </li>
          ))}
      </ul>
    </details>
  );
}
