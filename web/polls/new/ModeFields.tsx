import type { ReactNode } from "react";
import { textOf } from "../../../client/rules/index.ts";
import { decision as words } from "../../messages/decision.ts";
import { Options } from "../../ui/fields.tsx";
import { isCounted } from "./agenda.ts";
import { needsCounting } from "./question/index.ts";
import type { FormProps } from "./SeatFields.tsx";

/** Hidden or counted. Where a question leaves no choice, it says which. */
export function ModeFields({ form, change }: FormProps): ReactNode {
  const isSingle = form.title === undefined;
  const reasons = form.items.flatMap(({ rule: { kind } }, index) => {
    if (!needsCounting(kind)) return [];
    const { name } = textOf(kind).template;
    return isSingle ? words.needsCounting(name) : words.questionNeedsCounting(index + 1, name);
  });
  const isForced = reasons.length > 0;
  const options: Record<string, string[]> = isForced ? { counted: words.modes.counted } : words.modes;
  return (
    <Options
      label={words.mode}
      options={options}
      value={isCounted(form) ? "counted" : "hidden"}
      onChange={(mode) => change({ prefersCounted: mode === "counted" })}
    >
      <p className="note unless-empty" aria-live="polite">
        {isForced && [...reasons, ...(isSingle ? [] : [words.allAreCounted])].join(" ")}
      </p>
      {isCounted(form) && <p className="quiet">{words.countedHelp}</p>}
    </Options>
  );
}
