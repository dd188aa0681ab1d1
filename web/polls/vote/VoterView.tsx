import { type ReactNode, useState } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { CommitteeSection, MemberSection } from "../member/sections.tsx";
import { Details } from "../shared/Details.tsx";
import { Heading } from "../shared/Heading.tsx";
import { Privacy } from "../shared/Privacy.tsx";
import { SeatList } from "../shared/SeatList.tsx";
import { Ending, Turnout } from "../shared/Standing.tsx";
import { useSnapshot } from "../useLivePoll.ts";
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
      <Ending terms={terms} progress={progress} />
      <MemberSection session={session} onSeat={setMemberSeat}>
        {ownSeat !== undefined && <SeatPanel session={session} seat={ownSeat} />}
        {link.access.kind === "shared" && <SharedSeats session={session} />}
      </MemberSection>
      <Privacy description={description} />
      <section className="stack tight">
        <h2>{t.poll.invited}</h2>
        {progress.state === "open" && <Turnout terms={terms} progress={progress} />}
        <SeatList terms={terms} progress={progress} ownSeat={ownSeat ?? memberSeat} />
      </section>
      <CommitteeSection session={session} />
      <Details session={session} />
    </>
  );
}
