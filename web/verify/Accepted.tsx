import type { ReactNode } from "react";
import type { VerifiedTwice } from "../../client/polls/verify-twice.ts";
import { t } from "../messages/index.ts";
import { verify as words } from "../messages/verify.ts";
import { TotalsTable } from "../polls/result/TotalsTable.tsx";
import { hasEnded } from "../polls/useLivePoll.ts";

export function Accepted({ poll, hasReceipt }: { poll: VerifiedTwice; hasReceipt: boolean }): ReactNode {
  const { progress, manifestHash, checked } = poll;
  const { terms } = poll.description;
  return (
    <>
      <section className="card stack tight verdict accepted">
        <h2>{words.valid}</h2>
        {hasReceipt && <strong>{words.receiptKept}</strong>}
        <p>{words.compare}</p>
      </section>
      <section className="card stack">
        <h2 dir="auto">{terms.title}</h2>
        <p>
          <span className="badge">{t.poll.states[progress.state]}</span>{" "}
          {t.poll.finalTurnout(progress.voters.length, terms.seats.length)}
        </p>
        {!hasEnded(progress.state) && <p className="note">{words.unfinished}</p>}
        {terms.questions.map(({ text, rule }, index) => {
          const outcome = progress.outcomes?.[index];
          const name = text || (terms.questions.length > 1 && t.poll.question(index + 1));
          return (
            // biome-ignore lint/suspicious/noArrayIndexKey: questions never move, and may repeat
            <div key={index} className="stack tight">
              {name && <h3 dir="auto">{name}</h3>}
              <p className="quiet">{t.ruleInWords(rule, terms.seats)}</p>
              {outcome !== undefined && (
                <strong className="outcome long">{t.outcomeInWords(rule, outcome)}</strong>
              )}
              <TotalsTable terms={terms} progress={progress} question={index} />
            </div>
          );
        })}
        <dl>
          <dt>{t.poll.fingerprint}</dt>
          <dd>
            <code>{manifestHash}</code>
          </dd>
          <dt>{t.poll.head}</dt>
          <dd>
            <code>{progress.head}</code>
          </dd>
        </dl>
      </section>
      <section className="card stack tight">
        <h2>{words.checked}</h2>
        <ul className="rows checks">
          {checked.map(({ what, count }) => (
            <li key={what}>
              <span className="grow">{what}</span>
              <span className="badge on">{words.count(count)}</span>
            </li>
          ))}
        </ul>
      </section>
    </>
  );
}
