import { type ReactNode, useId } from "react";
import { choiceLabels } from "../../../../client/rules/common.ts";
import { isWholeDay, slotInWords } from "../../../../client/rules/slots.ts";
import { ballot as words } from "../../../messages/ballot.ts";
import { localZone } from "../../../ui/time.ts";
import type { FieldsProps } from "./answers.ts";

export function Radios({ ballot, answer, onChange }: FieldsProps<"one">): ReactNode {
  const group = useId();
  return (
    <div className="options">
      {choiceLabels(ballot).map((label, choice) => (
        <label key={label}>
          <input
            type="radio"
            name={group}
            checked={answer?.[0] === choice}
            onChange={() => onChange([choice])}
          />
          <bdi>{label}</bdi>
        </label>
      ))}
    </div>
  );
}

export function Picks({ ballot, answer = [], onChange }: FieldsProps<"some" | "slots">): ReactNode {
  const { options } = ballot;
  const atMost = ballot.kind === "some" ? ballot.atMost : options.length;
  const picked = answer.filter(Boolean).length;
  const isFull = picked >= atMost && atMost < options.length;
  return (
    <>
      {ballot.kind === "slots" && !options.every(isWholeDay) && (
        <p className="quiet">{words.zone(localZone())}</p>
      )}
      <div className={ballot.kind === "slots" ? "options slots" : "options"}>
        {options.map((option, index) => (
          <label key={option}>
            <input
              type="checkbox"
              checked={answer[index] === 1}
              disabled={isFull && !answer[index]}
              onChange={({ target }) => onChange(answer.with(index, Number(target.checked)))}
            />
            <bdi>{ballot.kind === "slots" ? slotInWords(option, ballot.minutes) : option}</bdi>
          </label>
        ))}
      </div>
      <p role="status" className="quiet">
        <strong>{words.picked(picked, atMost)}</strong> {isFull && words.full}
      </p>
    </>
  );
}
