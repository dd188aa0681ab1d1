import { type ReactNode, useState } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { CommitteeSection, MemberSection } from "../member/sections.tsx";
import { Details } from "../shared/Details.tsx";
import { Heading } from "../shared/Heading.tsx";
import { Privacy } from "../shared/Privacy.tsx";
import { Ending } from "../shared/Standing.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import { Participation } from "./Participation.tsx";
import { SeatPanel } from "./SeatPanel.tsx";
import { SharedSeats } from "./SharedSeats.tsx";

export function VoterView({ session }: { session: PollSession }): ReactNode {
  const { progress } = useSnapshot(session);
  const { description, ownSeat, link } = session;
  const { terms } = description;
  const [memberSeat, setMemberSeat] = useState<number>();
  return (
    <>
      <Heading terms={terms} />
      <Ending terms={terms} progress={progress} session={session} />
      <MemberSection session={session} onSeat={setMemberSeat}>
        {ownSeat !== undefined && <SeatPanel session={session} seat={ownSeat} />}
        {link.access.kind === "shared" && <SharedSeats session={session} />}
      </MemberSection>
      <Privacy description={description} />
      <Participation session={session} ownSeat={ownSeat ?? memberSeat} />
      <CommitteeSection session={session} />
      <Details session={session} />
    </>
  );
}
