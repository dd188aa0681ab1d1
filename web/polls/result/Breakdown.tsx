import { type ReactNode, useId } from "react";
import { calendarFile } from "../../../client/polls/calendar.ts";
import { ballotOf } from "../../../client/rules/index.ts";
import { slotInWords } from "../../../client/rules/slots.ts";
import { result as words } from "../../messages/result.ts";
import { saveFile } from "../../ui/saveFile.ts";
import type { ResultProps } from "./Outcomes.tsx";
import { TotalsTable } from "./TotalsTable.tsx";

/** What goes with one question's outcome: the times to save, and the totals. */
export default function Breakdown(props: ResultProps & { question: number }): ReactNode {
  return (
    <>
      <Calendar {...props} />
      <TotalsTable {...props} />
    </>
  );
}

function Calendar({ terms, progress, question }: ResultProps & { question: number }): ReactNode {
  const id = useId();
  const asked = terms.questions[question];
  const ballot = asked && ballotOf(asked.rule);
  const slots = progress.outcomes?.[question];
  if (ballot?.kind !== "slots" || !Array.isArray(slots) || slots.length === 0) return null;
  const { minutes } = ballot;

  function save(slot: string): void {
    const digits = slot.replace(/\D/g, "");
    const file = calendarFile({
      title: asked?.text ? `${terms.title}: ${asked.text}` : terms.title,
      description: terms.description,
      slot,
      minutes,
      // The same for everyone, so that saving it twice makes one event.
      uid: `${progress.head}-${question}-${digits}`,
    });
    saveFile(`tacit-${digits}.ics`, "text/calendar", file);
  }

  return (
    <ul className="rows">
      {slots.map((slot) => (
        <li key={slot}>
          <span id={`${id}-${slot}`} className="grow slot">
            {slotInWords(slot, minutes)}
          </span>
          <button
            type="button"
            className="small"
            aria-describedby={`${id}-${slot}`}
            onClick={() => save(slot)}
          >
            {words.calendar}
          </button>
        </li>
      ))}
    </ul>
  );
}
