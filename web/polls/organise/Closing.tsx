import { type UseMutationResult, useMutation } from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { closeAsOrganiser } from "../../../client/members/place.ts";
import { closeWarning } from "../../../client/polls/close.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Confirm } from "../../ui/Dialog.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { Working } from "../../ui/Working.tsx";
import { Checking } from "../shared/Checking.tsx";
import { useSnapshot } from "../useLivePoll.ts";

type Opening = UseMutationResult<unknown, Error, void>;

/**
 * A poll by shared link needs the organiser even when all have voted. If the last vote arrives while they
 * watch, from the browser that made the poll, there is nothing to ask. Merely loading the page never acts.
 */
export function useOpenWhenComplete(session: PollSession): Opening {
  const { state, voters } = useSnapshot(session).progress;
  const [wasOpen] = useState(state === "open");
  const opening = useMutation({ mutationFn: () => closeAsOrganiser(session) });
  const isComplete = state === "closing" && voters.length === session.description.terms.seats.length;
  const { mutate, isIdle } = opening;
  useEffect(() => {
    if (isIdle && wasOpen && isComplete && closeWarning(session) === undefined) mutate();
  }, [isIdle, wasOpen, isComplete, session, mutate]);
  return opening;
}

/** It goes once voting is over, so `opening` must outlive it to show the progress or a failure. */
export function CloseButton({ session, opening }: { session: PollSession; opening: Opening }): ReactNode {
  const { voters, aside } = useSnapshot(session).progress;
  const [isAsking, setAsking] = useState(false);
  const { seats, minTurnout, closesEarly, closers, mode } = session.description.terms;
  const opensItself = closers.some(({ kind }) => kind === "organiser");
  const awaited = seats.length - voters.length - aside.length;
  const isComplete = mode === "counted" && awaited === 0;
  if (!closesEarly) return isComplete && <p className="note">{t.organise.waitsForDeadline}</p>;
  const warning = closeWarning(session);
  const isShort = warning === "below-quorum";
  return (
    <div className="actions">
      {isComplete && (
        <p className="note whole-row" role="status">
          {t.organise.waitsForYou(aside.length > 0)}
        </p>
      )}
      <button type="button" className={isShort ? undefined : "primary"} onClick={() => setAsking(true)}>
        {t.organise.close}
      </button>
      {isAsking && (
        <Confirm
          title={isShort ? t.organise.belowQuorumTitle : t.organise.closeTitle}
          action={
            isShort
              ? t.organise.belowQuorumConfirm
              : opensItself
                ? t.organise.closeConfirm
                : t.organise.closeAndAsk
          }
          isDestructive={isShort}
          onConfirm={() => opening.mutateAsync()}
          onClose={() => setAsking(false)}
        >
          <p>
            {isShort ? t.organise.belowQuorumHelp(voters.length, minTurnout) : t.organise.closeHelp(awaited)}
          </p>
          {mode === "counted" && !isShort && opensItself && <p>{t.organise.checksFirst}</p>}
          {warning === "no-history" && opensItself && <p className="note">{t.organise.noHistory}</p>}
        </Confirm>
      )}
    </div>
  );
}

/** Voting is over, and the organiser's share is what is missing. */
export function Reveal({ session, opening }: { session: PollSession; opening: Opening }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const { count } = useSnapshot(session).progress;
  if (opening.isPending) {
    return (
      <>
        <Working label={t.organise.opening} />
        {count && <Checking count={count} />}
      </>
    );
  }

  async function open(): Promise<void> {
    setAsking(false);
    opening.mutate();
  }

  return (
    <>
      <h2>{t.poll.closing}</h2>
      <p>{t.organise.revealHelp}</p>
      {opening.error && <Problem error={opening.error} />}
      <button type="button" className="primary" onClick={() => setAsking(true)}>
        {t.organise.reveal}
      </button>
      {isAsking && (
        <Confirm
          title={t.organise.revealTitle}
          action={t.organise.reveal}
          onConfirm={open}
          onClose={() => setAsking(false)}
        >
          <p>{count ? t.organise.checksFirst : t.organise.revealExplained}</p>
          {closeWarning(session) === "no-history" && <p className="note">{t.organise.noHistory}</p>}
        </Confirm>
      )}
    </>
  );
}
