import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Member } from "../../../client/account/member.ts";
import { shareAsMember } from "../../../client/members/place.ts";
import { closeWarning } from "../../../client/polls/close.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Problem } from "../../ui/Problem.tsx";
import { Checking } from "../shared/Checking.tsx";
import { useSnapshot } from "../useLivePoll.ts";

interface Props {
  session: PollSession;
  member: Member;
  closer: number;
}

export function CloserPanel({ session, member, closer }: Props): ReactNode {
  const { state, shares, count } = useSnapshot(session).progress;
  const sharing = useMutation({ mutationFn: () => shareAsMember(session, member) });
  if (state !== "closing") return null;
  return (
    <section className="card stack" aria-live="polite">
      {shares.includes(closer) ? (
        <h2 className="ticked">{t.members.closerDone}</h2>
      ) : (
        <>
          <h2>{t.members.closerTitle}</h2>
          <p>{count ? t.members.closerHelpCounted : t.members.closerHelp}</p>
          <p className="note">
            {closeWarning(session) === "no-history" && t.members.noHistory} {t.members.onlyOnce}
          </p>
          {sharing.isPending && count && <Checking count={count} />}
          {sharing.error && <Problem error={sharing.error} />}
          <button
            type="button"
            className="primary large"
            disabled={sharing.isPending}
            onClick={() => sharing.mutate()}
          >
            {t.members.closerAction}
          </button>
        </>
      )}
    </section>
  );
}
