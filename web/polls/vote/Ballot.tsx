import { type ReactNode, useState } from "react";
import type { Description } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";
import { Options } from "../../ui/fields.tsx";

interface Props {
  description: Description;
  onCast: (choices: string[]) => void;
}

export function Ballot({ description, onCast }: Props): ReactNode {
  if (description.choices.length > 1) return <Agenda description={description} onCast={onCast} />;
  return (
    <>
      <p>{t.poll.final}</p>
      <ChoiceButtons description={description} onCast={onCast} />
    </>
  );
}

/** All alike, so that the page favours none. */
export function ChoiceButtons({ description, onCast }: Props): ReactNode {
  return (
    <div className="choices">
      {description.choices[0]?.map((choice) => (
        <button key={choice} type="button" onClick={() => onCast([choice])}>
          {t.poll.choice(choice)}
        </button>
      ))}
    </div>
  );
}

/** Several questions, cast together. */
function Agenda({ description: { terms, choices }, onCast }: Props): ReactNode {
  const [picked, setPicked] = useState(() => choices.map(() => ""));
  return (
    <>
      <p>{t.poll.finalSeveral}</p>
      {terms.questions.map(({ text, rule }, index) => (
        <Options
          // biome-ignore lint/suspicious/noArrayIndexKey: questions never move, and may repeat
          key={index}
          label={text}
          value={picked[index]}
          options={Object.fromEntries(
            choices[index]?.map((choice) => [choice, [t.poll.choice(choice)]]) ?? [],
          )}
          onChange={(choice) => setPicked(picked.with(index, choice))}
        >
          <p className="quiet">{t.ruleInWords(rule, terms.seats)}</p>
        </Options>
      ))}
      <button type="button" className="primary" disabled={picked.includes("")} onClick={() => onCast(picked)}>
        {t.poll.cast}
      </button>
    </>
  );
}
