import { type ReactNode, useEffect, useRef, useState } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { type HeldSeat, holdSeat, standAside, type VotePhase } from "../../../client/polls/vote.ts";
import { t } from "../../messages/index.ts";
import { Confirm } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { saveFile } from "../../ui/saveFile.ts";
import { Working } from "../../ui/Working.tsx";
import { fileName } from "../shared/Details.tsx";
import { statusOf } from "../shared/SeatList.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import { Ballot } from "./Ballot.tsx";
import { useVoting } from "./useVoting.ts";

interface Props {
  session: PollSession;
  seat: number;
  /** By default it is the session's link that holds the seat. */
  hold?: () => Promise<HeldSeat>;
}

/** One seat, from its ballot to its receipt. Success is shown only with a receipt. */
export function SeatPanel({ session, seat, hold = () => holdSeat(session, seat) }: Props): ReactNode {
  const { progress, history } = useSnapshot(session);
  const voting = useVoting(session, seat, hold);
  const { receipt, pending } = history.seats[seat] ?? {};
  const status = statusOf(seat, progress);
  const name = t.isolated(session.description.terms.seats[seat]?.name ?? "");

  // The button that had the focus is gone after the click.
  const panel = useRef<HTMLElement>(null);
  const isVoting = voting.phase !== undefined;
  useEffect(() => {
    if (isVoting) panel.current?.focus({ preventScroll: true });
  }, [isVoting]);

  function content(): ReactNode {
    if (receipt) return <Receipt session={session} receipt={receipt} />;
    if (voting.isRetrying) return <Message title={t.poll.notInYet} help={t.poll.retrying} />;
    if (voting.phase) return <Sending phase={voting.phase} />;
    if (voting.error && (pending || status !== "awaited")) {
      return <Problem error={voting.error} onRetry={pending && voting.resume} />;
    }
    if (status === "voted")
      return <Message title={t.poll.votedElsewhere(name)} help={t.poll.votedElsewhereHelp} />;
    if (status === "aside") return <Message title={t.poll.stoodAside} help={t.poll.stoodAsideHelp} />;
    if (status === "absent") return null;
    return (
      <>
        <h2>{t.poll.votingAs(name)}</h2>
        {voting.error && <Problem error={voting.error} />}
        <Ballot description={session.description} onCast={voting.cast} />
        <StandAside session={session} hold={hold} />
      </>
    );
  }

  return (
    <section ref={panel} tabIndex={-1} className="card stack unless-empty" aria-live="polite">
      {content()}
    </section>
  );
}

function Message({ title, help }: { title: string; help: string }): ReactNode {
  return (
    <>
      <h2>{title}</h2>
      <p>{help}</p>
    </>
  );
}

function Sending({ phase }: { phase: VotePhase }): ReactNode {
  const label =
    phase.phase === "waiting"
      ? t.poll.waitingTurn(phase.ahead)
      : phase.phase === "sending"
        ? t.poll.sending
        : t.poll.working;
  return (
    <>
      <Working label={label} />
      <p className="quiet">{t.poll.keepOpen}</p>
    </>
  );
}

function Receipt({ session, receipt }: { session: PollSession; receipt: string }): ReactNode {
  const { state } = useSnapshot(session).progress;
  const save = (): void => saveFile(fileName(session, "receipt.txt"), "text/plain", `${receipt}\n`);
  return (
    <>
      <h2 className="ticked">{t.poll.voteIn}</h2>
      <p>{state === "open" || state === "closing" ? t.poll.voteInHelp : t.poll.voteCounted}</p>
      <details>
        <summary>{t.poll.receipt}</summary>
        <div className="stack">
          <p className="quiet">{t.poll.receiptHelp}</p>
          <code>{receipt}</code>
          <div className="actions">
            <button type="button" onClick={save}>
              {t.poll.saveReceipt}
            </button>
          </div>
        </div>
      </details>
    </>
  );
}

function StandAside({ session, hold }: Omit<Required<Props>, "seat">): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { seats, minTurnout } = session.description.terms;
  const endsPoll = seats.length - useSnapshot(session).progress.aside.length - 1 < minTurnout;
  return (
    <>
      <button type="button" className="plain" onClick={() => setAsking(true)}>
        {t.poll.standAside}
      </button>
      {isAsking && (
        <Confirm
          title={t.poll.standAsideTitle}
          action={t.poll.standAside}
          isDestructive={endsPoll}
          onConfirm={async () => standAside(await hold())}
          onClose={() => setAsking(false)}
        >
          <p>{t.poll.standAsideHelp}</p>
          {endsPoll && <p className="note">{t.poll.standAsideEnds}</p>}
        </Confirm>
      )}
    </>
  );
}
