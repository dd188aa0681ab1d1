import { type ReactNode, useState } from "react";
import { choiceLabels } from "../../../client/rules/common.ts";
import { sample as sampleWords } from "../../messages/sample.ts";
import { Problem } from "../../ui/Problem.tsx";
import { Working } from "../../ui/Working.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import { ChoiceButtons } from "../vote/Ballot.tsx";
import { useVoting } from "../vote/useVoting.ts";
import type { SampleMember } from "./sample.ts";

interface Props {
  member: SampleMember;
  seat: number;
  isOpen: boolean;
  isAway: boolean;
  mayStayAway: boolean;
  onAway: (isAway: boolean) => void;
}

export function SampleSeat({
  member: { session, seatSecret },
  seat,
  isOpen,
  isAway,
  mayStayAway,
  onAway,
}: Props): ReactNode {
  const voting = useVoting(session, seat, async () => ({ session, seat, secret: seatSecret }));
  const [choice, setChoice] = useState("");
  const hasReceipt = useSnapshot(session).history.seats[seat]?.receipt !== undefined;
  const name = session.description.terms.seats[seat]?.name ?? "";
  const labels = choiceLabels({ kind: "one", choices: session.description.choices[0] ?? [], areOurs: true });

  function cast(picked: number): void {
    setChoice(labels[picked] ?? "");
    voting.cast([picked]);
  }

  function content(): ReactNode {
    if (hasReceipt) {
      return (
        <div>
          <p className="ticked">{sampleWords.sealed(choice)}</p>
          <p className="quiet">{sampleWords.onlyKnows(name)}</p>
        </div>
      );
    }
    if (voting.phase) return <Working label={sampleWords.sealing} />;
    if (voting.error) return <Problem error={voting.error} onRetry={voting.resume} />;
    return (
      <>
        {isAway ? (
          <p className="quiet grow">{sampleWords.awayNow}</p>
        ) : (
          <ChoiceButtons labels={labels} onPick={cast} />
        )}
        {isOpen && (isAway || mayStayAway) && (
          <button type="button" className="plain small" onClick={() => onAway(!isAway)}>
            {isAway ? sampleWords.comeBack : sampleWords.stayAway}
          </button>
        )}
      </>
    );
  }

  return (
    <li className="card" aria-label={name} aria-live="polite">
      <h3>{name}</h3>
      {content()}
    </li>
  );
}
