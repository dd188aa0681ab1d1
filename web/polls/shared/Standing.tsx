import type { ReactNode } from "react";
import type { Progress, Terms } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";
import { describeTime } from "../../ui/time.ts";

interface Props {
  terms: Terms;
  progress: Progress;
}

/** How far an open poll has come. */
export function Turnout({ terms, progress }: Props): ReactNode {
  const [voted, seats] = [progress.voters.length, terms.seats.length];
  const closes = terms.closesEarly ? t.poll.closesAtLatest : t.poll.closes;
  return (
    <div className="stack tight">
      <p role="status">
        <strong>{t.poll.turnout(voted, seats)}</strong>
      </p>
      <progress max={seats} value={voted} aria-label={t.poll.turnout(voted, seats)} />
      <p className="quiet">
        {terms.minTurnout === seats ? t.poll.everyoneMust : t.poll.quorum(terms.minTurnout)}{" "}
        {progress.deadline === undefined ? t.poll.noDeadline : closes(describeTime(progress.deadline))}
      </p>
    </div>
  );
}

/** Where a poll stands once voting is over. It is always mounted, so that screen readers announce the change. */
export function Ending({ terms, progress, children }: Props & { children?: ReactNode }): ReactNode {
  return (
    <div aria-live="polite" className="unless-empty">
      {progress.state !== "open" && (
        <section className={progress.outcomes?.join() === "passed" ? "card ending passed" : "card ending"}>
          {progress.state === "closing" && children ? (
            children
          ) : (
            <EndingText terms={terms} progress={progress} />
          )}
        </section>
      )}
    </div>
  );
}

function EndingText({ terms, progress }: Props): ReactNode {
  const { state, voters, shares, outcomes } = progress;
  if (outcomes) {
    return (
      <>
        <Outcomes terms={terms} outcomes={outcomes} />
        <p>{t.poll.finalTurnout(voters.length, terms.seats.length)}</p>
        <p className="quiet">{t.poll.verified}</p>
      </>
    );
  }
  const byOrganiser = terms.closers.every(({ kind }) => kind === "organiser");
  const [title, help] =
    state === "closing"
      ? [
          t.poll.closing,
          byOrganiser ? t.poll.closingHelp : t.poll.closingShares(shares.length, terms.threshold),
        ]
      : state === "cancelled"
        ? [t.poll.cancelled, t.poll.cancelledHelp]
        : [t.poll.noQuorum, t.poll.noQuorumHelp(voters.length, terms.minTurnout)];
  return (
    <>
      <h2>{title}</h2>
      <p>{help}</p>
    </>
  );
}

function Outcomes({ terms, outcomes }: { terms: Terms; outcomes: string[] }): ReactNode {
  if (outcomes.length === 1) return <h2 className="outcome">{t.poll.outcome(outcomes[0] ?? "")}</h2>;
  return (
    <ol className="rows">
      {terms.questions.map(({ text, rule }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: questions never move, and may repeat
        <li key={index}>
          <div className="grow">
            <p dir="auto">{text}</p>
            <p className="quiet">{t.ruleInWords(rule, terms.seats)}</p>
          </div>
          <strong>{t.poll.outcome(outcomes[index] ?? "")}</strong>
        </li>
      ))}
    </ol>
  );
}
