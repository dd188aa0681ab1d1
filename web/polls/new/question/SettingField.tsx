import type { ReactNode } from "react";
import type { Setting } from "../../../../client/rules/types.ts";
import { question as words } from "../../../messages/question.ts";
import { Field } from "../../../ui/fields.tsx";
import { SlotFields } from "./SlotFields.tsx";
import { linesOf, repeatIn, type SlotRow, type Table, type Typed } from "./settings.ts";
import { TableFields } from "./TableFields.tsx";

interface Props {
  setting: Setting;
  seats: number;
  value: Typed;
  onChange: (value: Typed) => void;
}

export function SettingField({ setting: { type, label, help }, seats, value, onChange }: Props): ReactNode {
  if (type === "slots") return <SlotFields label={label} rows={value as SlotRow[]} onChange={onChange} />;
  if (type === "truth-table")
    return <TableFields label={label} table={value as Table} seats={seats} onChange={onChange} />;

  const text = value as string;
  const control = {
    value: text,
    required: type === "list" || type === "number",
    onChange: (event: { target: { value: string } }) => onChange(event.target.value),
  };
  if (type === "list") {
    return (
      <div className="stack tight">
        <Field label={label} help={help}>
          {(ties) => <textarea {...ties} {...control} dir="auto" rows={5} />}
        </Field>
        <p className="note problem unless-empty" aria-live="polite">
          {repeatIn(label, linesOf(text))}
        </p>
      </div>
    );
  }
  return (
    <Field label={label} help={help}>
      {(ties) =>
        type === "text" ? (
          <input {...ties} {...control} dir="auto" />
        ) : (
          <input
            {...ties}
            {...control}
            type="number"
            inputMode="numeric"
            min={0}
            placeholder={type === "picks" ? words.anyNumber : undefined}
          />
        )
      }
    </Field>
  );
}
