// The parts of a poll's page that only polls with members have. Other polls' voters never download them.

import { createContext, lazy, type ReactNode, Suspense } from "react";
import { involvesAccounts } from "../../../client/members/cautions.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Working } from "../../ui/Working.tsx";
import { hasEnded, useSnapshot } from "../useLivePoll.ts";
import type { MemberPanelProps } from "./MemberPanel.tsx";

const MemberPanel = lazy(() => import("./MemberPanel.tsx"));
const Committee = lazy(() => import("./Committee.tsx"));

/** Lets a member's account swap the page's link for the organiser link, which must stay out of the address bar. */
export const OpenAsOrganiser = createContext<(path: string) => void>(() => {});

/** The link holds no seat of its own, so it is an account that says who is looking. */
export function isForMembers(session: PollSession): boolean {
  const { kind } = session.link.access;
  return (kind === "observer" || kind === "organiser") && involvesAccounts(session.description);
}

/** `children` is the link's own ballot, which waits until a signed-in member's pins have been checked. */
export function MemberSection(props: MemberPanelProps): ReactNode {
  if (!involvesAccounts(props.session.description)) return props.children;
  return (
    <Suspense fallback={<Working label={t.common.loading} />}>
      <MemberPanel {...props} />
    </Suspense>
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
