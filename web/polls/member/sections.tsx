// The parts of a poll's page that only polls with members have. Other polls' voters never download them.

import { lazy, type ReactNode, Suspense } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Working } from "../../ui/Working.tsx";
import { hasEnded, useSnapshot } from "../useLivePoll.ts";
import type { MemberPanelProps } from "./MemberPanel.tsx";

const MemberPanel = lazy(() => import("./MemberPanel.tsx"));
const Committee = lazy(() => import("./Committee.tsx"));

/** The link holds no seat of its own, so it is an account that says who is looking. */
export function isForMembers({ link, description: { members } }: PollSession): boolean {
  const isSeatless = link.access.kind === "observer" || link.access.kind === "organiser";
  return (
    isSeatless &&
    members !== undefined &&
    [members.organiser, ...members.seats, ...members.closers].some(Boolean)
  );
}

export function MemberSection(props: MemberPanelProps): ReactNode {
  return (
    isForMembers(props.session) && (
      <Suspense fallback={<Working label={t.common.loading} />}>
        <MemberPanel {...props} />
      </Suspense>
    )
  );
}

export function CommitteeSection({ session }: { session: PollSession }): ReactNode {
  const { state } = useSnapshot(session).progress;
  return (
    !hasEnded(state) &&
    session.description.terms.closers.some(({ kind }) => kind === "member") && (
      <Suspense>
        <Committee session={session} />
      </Suspense>
    )
  );
}
