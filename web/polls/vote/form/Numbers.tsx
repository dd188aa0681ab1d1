import { type ReactNode, useId } from "react";
import { allOf } from "../../../../client/rules/common.ts";
import { ballot as words } from "../../../messages/ballot.ts";
import { type FieldsProps, isEmpty, places } from "./answers.ts";

export function Scores({
  ballot: { options, most },
  answer = [],
  onChange,
}: FieldsProps<"scores">): ReactNode {
  return (
    <Selects options={options} values={answer} onChange={onChange}>
      {Array.from({ length: most + 1 }, (_each, score) => String(score)).map((score) => (
        <option key={score}>{score}</option>
      ))}
    </Selects>
  );
}

/** Ranks count from 0, and people count places from 1. */
export function Ranks({ ballot, answer = [], onChange }: FieldsProps<"order">): ReactNode {
  const { options } = ballot;
  return (
    <>
      <p className="quiet">{words.rankHelp}</p>
      <Selects
        options={options}
        values={answer.map((rank) => rank + 1)}
        onChange={(chosen) => onChange(chosen.map((place) => place - 1))}
      >
        <option value={options.length + 1}>{words.unranked}</option>
        {options.map((option, rank) => (
          <option key={option} value={rank + 1}>
            {words.place(rank + 1)}
          </option>
        ))}
      </Selects>
      <div role="status" className="order">
        <strong>{words.yourOrder}</strong>
        {isEmpty(ballot, answer) ? (
          <p>{words.allTied}</p>
        ) : (
          <ol>
            {places(options, answer).map((tied) => (
              <li key={tied[0]}>
                {allOf(tied)} {tied.length > 1 && <span className="quiet">{words.tied}</span>}
              </li>
            ))}
          </ol>
        )}
      </div>
    </>
  );
}

interface SelectsProps {
  options: string[];
  values: number[];
  onChange: (values: number[]) => void;
  children: ReactNode;
}

function Selects({ options, values, onChange, children }: SelectsProps): ReactNode {
  const id = useId();
  return (
    <div className="selects">
      {options.map((option, index) => (
        <div key={option}>
          <label htmlFor={`${id}-${index}`}>
            <bdi>{option}</bdi>
          </label>
          <select
            id={`${id}-${index}`}
            value={values[index]}
            onChange={({ target }) => onChange(values.with(index, Number(target.value)))}
          >
            {children}
          </select>
        </div>
      ))}
    </div>
  );
}
