import { type ReactNode, useId, useState } from "react";
import { ballot as words } from "../../../messages/ballot.ts";
import { type FieldsProps, readAmount } from "./answers.ts";

export function Amount({ ballot, onChange }: FieldsProps<"amount">): ReactNode {
  const id = useId();
  const [text, setText] = useState("");
  const read = readAmount(ballot, text);
  const fault = text.trim() !== "" && typeof read === "string" && words.faults[read](ballot);

  function change(typed: string): void {
    const steps = readAmount(ballot, typed);
    setText(typed);
    onChange(typeof steps === "number" ? [steps] : undefined);
  }

  return (
    <div className="field">
      <label htmlFor={id}>{words.yourAnswer}</label>
      <div className="amount">
        {/* A number field would change on scrolling, and autofill would keep the secret. */}
        <input
          id={id}
          inputMode="numeric"
          autoComplete="off"
          spellCheck={false}
          value={text}
          aria-invalid={Boolean(fault)}
          aria-describedby={`${id}-help ${id}-fault`}
          onChange={({ target }) => change(target.value)}
        />
        <bdi>{ballot.unit}</bdi>
      </div>
      <p id={`${id}-help`} className="quiet">
        {words.range(ballot)}
      </p>
      <p id={`${id}-fault`} role="status" className="fault unless-empty">
        {fault}
      </p>
    </div>
  );
}
