import { type ReactNode, useId } from "react";
import { t } from "../messages/index.ts";
import { describeTime, fromLocalField, localZone } from "./time.ts";

interface FieldProps {
  label: string;
  help?: string;
  /** Given the attributes that tie the control to its label and help. */
  children: (ties: { id: string; "aria-describedby"?: string }) => ReactNode;
}

export function Field({ label, help, children }: FieldProps): ReactNode {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, "aria-describedby": help && `${id}-help` })}
      {help && (
        <p id={`${id}-help`} className="quiet">
          {help}
        </p>
      )}
    </div>
  );
}

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Checkbox({ label, value, onChange }: Control<boolean>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function Select<T extends string>({
  label,
  value,
  onChange,
  options,
}: Control<T> & { options: Record<T, string> }): ReactNode {
  return (
    <Field label={label}>
      {(ties) => (
        <select {...ties} value={value} onChange={(event) => onChange(event.target.value as T)}>
          {Object.entries<string>(options).map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface OptionsProps<T extends string> extends Omit<Control<T>, "value"> {
  value: T | undefined;
  /** For each option, its name and perhaps a line of help. */
  options: Record<T, string[]>;
  children?: ReactNode;
}

/** Radio buttons, drawn as cards. */
export function Options<T extends string>({
  label,
  value,
  onChange,
  options,
  children,
}: OptionsProps<T>): ReactNode {
  const group = useId();
  return (
    <fieldset>
      <legend dir="auto">{label}</legend>
      <div className="options">
        {Object.entries<string[]>(options).map(([option, [name, help]]) => (
          <label key={option}>
            <input
              type="radio"
              name={group}
              checked={option === value}
              onChange={() => onChange(option as T)}
            />
            <span>
              {name} {help && <small>{help}</small>}
            </span>
          </label>
        ))}
      </div>
      {children}
    </fieldset>
  );
}

/** Takes local time, and says back what it understood. */
export function TimeField({
  label,
  value,
  onChange,
  whenEmpty,
}: Control<string> & { whenEmpty?: string }): ReactNode {
  const seconds = fromLocalField(value);
  const understood = seconds === undefined ? t.common.noSuchTime(localZone()) : describeTime(seconds);
  return (
    <Field label={label} help={value ? understood : whenEmpty}>
      {(ties) => (
        <input
          {...ties}
          type="datetime-local"
          max="9999-12-30T00:00"
          value={value}
          onChange={(event) => onChange(event.target.value)}
        />
      )}
    </Field>
  );
}
