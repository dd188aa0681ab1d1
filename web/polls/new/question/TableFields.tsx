import { type ReactNode, useState } from "react";
import { question as words } from "../../../messages/question.ts";
import { Field, Options } from "../../../ui/fields.tsx";
import { outcomesOf, type Table } from "./settings.ts";

const ROWS_AT_ONCE = 12;

interface Props {
  label: string;
  table: Table;
  seats: number;
  onChange: (table: Table) => void;
}

export function TableFields({ label, table, seats, onChange }: Props): ReactNode {
  const [wanted, setWanted] = useState(0);
  const outcomes = outcomesOf(table, seats);
  const preset = typeof table === "string" ? table : undefined;
  const first = wanted > seats ? 0 : wanted;
  const last = Math.min(first + ROWS_AT_ONCE - 1, seats);

  function fill(from: number, to: number, outcome: string): void {
    onChange(outcomes.map((old, yeses) => (yeses >= from && yeses <= to ? outcome : old)));
    setWanted(from - (from % ROWS_AT_ONCE));
  }

  if (seats < 2) {
    return (
      <Options label={label} options={words.tablePresets} value={preset} onChange={onChange}>
        <p className="quiet">{words.tableWaits}</p>
      </Options>
    );
  }
  return (
    <Options label={label} options={words.tablePresets} value={preset} onChange={onChange}>
      <p className="quiet">{preset ? words.tableFollows : words.tableEdited}</p>
      {outcomes.slice(first, last + 1).map((outcome, row) => (
        <label key={words.yeses(first + row)} className="table-row">
          {words.yeses(first + row)}
          <input
            dir="auto"
            value={outcome}
            onChange={({ target }) => fill(first + row, first + row, target.value)}
          />
        </label>
      ))}
      {seats >= ROWS_AT_ONCE && (
        <>
          <div className="actions centred">
            <button type="button" disabled={first === 0} onClick={() => setWanted(first - ROWS_AT_ONCE)}>
              {words.fewer}
            </button>
            <span role="status">{words.rows(first, last, seats)}</span>
            <button type="button" disabled={last === seats} onClick={() => setWanted(last + 1)}>
              {words.more}
            </button>
          </div>
          <Filler seats={seats} onFill={fill} />
        </>
      )}
    </Options>
  );
}

interface FillerProps {
  seats: number;
  onFill: (from: number, to: number, outcome: string) => void;
}

function Filler({ seats, onFill }: FillerProps): ReactNode {
  const [typed, setTyped] = useState({ fillFrom: "", fillTo: "", fillWith: "" });
  const [from = NaN, to = NaN] = [typed.fillFrom, typed.fillTo].map((text) =>
    /^\d+$/.test(text) ? Number(text) : NaN,
  );
  return (
    <details>
      <summary>{words.fill}</summary>
      <div className="side-by-side">
        {(["fillFrom", "fillTo", "fillWith"] as const).map((key) => (
          <Field key={key} label={words[key]}>
            {(ties) => (
              <input
                {...ties}
                inputMode={key === "fillWith" ? "text" : "numeric"}
                value={typed[key]}
                // Enter would submit the form around the table.
                onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
                onChange={({ target }) => setTyped({ ...typed, [key]: target.value })}
              />
            )}
          </Field>
        ))}
        <button
          type="button"
          disabled={!(from <= to && to <= seats && typed.fillWith.trim())}
          onClick={() => onFill(from, to, typed.fillWith)}
        >
          {words.fillRows}
        </button>
      </div>
    </details>
  );
}
