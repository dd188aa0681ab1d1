import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { Navigate } from "react-router";
import type { Member } from "../../../client/account/member.ts";
import { isTransient } from "../../../client/errors.ts";
import { placeOf } from "../../../client/members/place.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { KeyWarning } from "../../account/KeyWarning.tsx";
import { SignInForm } from "../../account/SignInForm.tsx";
import { useMember } from "../../account/useMember.ts";
import { t } from "../../messages/index.ts";
import { Problem } from "../../ui/Problem.tsx";
import { Working } from "../../ui/Working.tsx";
import { hasEnded, useSnapshot } from "../useLivePoll.ts";
import { SeatPanel } from "../vote/SeatPanel.tsx";
import { CloserPanel } from "./CloserPanel.tsx";
import { People } from "./People.tsx";

export interface MemberPanelProps {
  session: PollSession;
  onSeat: (seat: number | undefined) => void;
}

/** What the signed-in member can do in a poll. The link gives only the poll; the account gives the keys. */
export default function MemberPanel({ session, onSeat }: MemberPanelProps): ReactNode {
  const { member, isLoading, error } = useMember();
  const { state } = useSnapshot(session).progress;
  if (member) return <SignedIn session={session} onSeat={onSeat} member={member} />;
  if (isLoading) return <Working label={t.common.loading} />;
  if (hasEnded(state)) return null;
  return (
    <section className="card stack">
      <h2>{t.members.signIn}</h2>
      <p>{t.members.signInHelp}</p>
      {error && <Problem error={error} />}
      <SignInForm />
    </section>
  );
}

function SignedIn({ session, onSeat, member }: MemberPanelProps & { member: Member }): ReactNode {
  const { link, description } = session;
  const isRunning = !hasEnded(useSnapshot(session).progress.state);
  const {
    data: place,
    error,
    refetch,
  } = useQuery({
    queryKey: ["place", link.manifestHash, member.id, member.identity],
    queryFn: () => placeOf(session, member),
    staleTime: Number.POSITIVE_INFINITY,
  });
  useEffect(() => onSeat(place?.seat), [onSeat, place]);

  if (error) return <Problem error={error} onRetry={isTransient(error) ? refetch : undefined} />;
  if (!place) return <Working label={t.common.loading} />;
  const { seat, closer, organiserLink, changed, namesakes } = place;
  if (organiserLink && link.access.kind === "observer") return <Navigate replace to={organiserLink} />;
  if (changed.length > 0)
    return <KeyWarning member={member} changes={changed} onAccepted={() => void refetch()} />;
  if (seat === undefined && closer === undefined && link.access.kind === "observer") {
    return isRunning && <p className="note">{t.members.noPlace(member.email)}</p>;
  }
  return (
    <>
      {!description.members?.organiser && <p className="note">{t.members.unsignedOrganiser}</p>}
      {isRunning && namesakes.length > 0 && (
        <p className="note">{t.members.namesakes(t.listOfNames(namesakes.map(({ name }) => name)))}</p>
      )}
      {closer !== undefined && <CloserPanel session={session} member={member} closer={closer} />}
      {seat !== undefined && <SeatPanel session={session} seat={seat} secret={member.secrets.seat} />}
      {place.people.length > 0 && <People member={member} people={place.people} />}
    </>
  );
}
