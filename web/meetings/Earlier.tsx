import { type ReactNode, useState } from "react";
import type { PollSession } from "../../client/polls/session.ts";
import { t } from "../messages/index.ts";
import { meeting as words } from "../messages/meeting.ts";
import { isFinal } from "../polls/useLive.ts";
import { useLivePoll, useSnapshot } from "../polls/useLivePoll.ts";
import { Problem } from "../ui/Problem.tsx";
import type { MeetingProps } from "./MeetingByLink.tsx";
import { useMotion } from "./useLiveMeeting.ts";

/** The first `count` motions. They are verified only when asked for, so that a latecomer can vote at once. */
export function Earlier({ session, count }: MeetingProps & { count: number }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (count <= 0) return null;
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{words.earlier(count)}</summary>
      {isOpen && (
        <ol className="card rows">
          {session
            .snapshot()
            .motions.slice(0, count)
            .map(({ poll }, index) => (
              <li key={poll}>
                <span className="quiet">{index + 1}</span>
                <PastMotion session={session} index={index} View={Outcome} />
              </li>
            ))}
        </ol>
      )}
    </details>
  );
}

type View = (props: { session: PollSession }) => ReactNode;

/** Shows a motion once it is verified, or else why not. */
export function PastMotion({
  session,
  index,
  View,
}: MeetingProps & { index: number; View: View }): ReactNode {
  const { data: poll, error } = useMotion(session, index);
  if (error) return <Problem error={error} />;
  if (poll) return <Followed poll={poll} View={View} />;
  if (poll === null) return <p className="note problem">{words.missing}</p>;
  return <p className="quiet">{t.poll.verifying}</p>;
}

function Followed({ poll, View }: { poll: PollSession; View: View }): ReactNode {
  const trouble = useLivePoll(poll);
  return trouble && isFinal(trouble) ? <Problem error={trouble} /> : <View session={poll} />;
}

function Outcome({ session }: { session: PollSession }): ReactNode {
  const { state, outcomes } = useSnapshot(session).progress;
  const { title, questions } = session.description.terms;
  const inWords = outcomes && questions.map(({ rule }, at) => t.outcomeInWords(rule, outcomes[at] ?? ""));
  return (
    <>
      <bdi className="grow">{title}</bdi>
      <strong>{inWords?.join("; ") ?? t.poll.states[state]}</strong>
    </>
  );
}
