import { useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Description } from "#wasm/poll.js";
import { seated } from "../../../client/meetings/attendance.ts";
import { type MotionDraft, pollDraft, putMotion } from "../../../client/meetings/put.ts";
import { discardMotion, unfinishedMotion } from "../../../client/meetings/unfinished.ts";
import { t } from "../../messages/index.ts";
import { meeting as words } from "../../messages/meeting.ts";
import { blankQuestion, needsCounting, RuleEditor, ruleOf } from "../../polls/new/question/index.ts";
import { useReview } from "../../polls/new/useReview.ts";
import { Checkbox, Field } from "../../ui/fields.tsx";
import { asSentence, Problem } from "../../ui/Problem.tsx";
import type { MeetingProps } from "../MeetingByLink.tsx";
import type { AttendanceDraft } from "./useAttendance.ts";

interface Props extends MeetingProps {
  attendance: AttendanceDraft;
  /** While it is not, what was typed is kept. */
  isShown: boolean;
  onOpened: () => void;
}

/** One field and one button, unless the chair wants another rule. */
export function NextMotion({ session, attendance, isShown, onOpened }: Props): ReactNode {
  const [title, setTitle] = useState("");
  const [question, setQuestion] = useState(blankQuestion);
  const [wantsTotals, setWantsTotals] = useState(false);
  const [quorum, setQuorum] = useState("");
  const unfinished = useQuery({
    queryKey: ["unfinished", session.link.charterHash, session.snapshot().motions.length],
    queryFn: async () => (await unfinishedMotion(session))?.draft ?? null,
  });
  const acting = useMutation({
    mutationFn: (motion?: MotionDraft) =>
      motion
        ? attendance
            .save()
            .then(() => putMotion(session, motion))
            .then(onOpened)
        : discardMotion(session),
    onSettled: () => unfinished.refetch(),
  });

  const seats = seated(attendance.holders).length;
  const read = ruleOf(question, seats);
  const motion: MotionDraft | undefined =
    "rule" in read && seats >= 2
      ? {
          title: title.trim(),
          questions: [{ text: "", rule: read.rule }],
          counted: wantsTotals || needsCounting(question.kind),
          minTurnout: /^\d{1,9}$/.test(quorum) ? Number(quorum) : undefined,
        }
      : undefined;
  // The rule is judged, and explained, before the motion has its wording.
  const draft = motion && pollDraft(session.snapshot().terms, attendance.holders, { ...motion, title: "…" });
  const review = useReview(draft, () => draft && { ...draft, counted: true });
  const refusal = review?.ifCounted ? words.tooLargeToHide : review?.refusal && asSentence(review.refusal);
  const obstacle = seats < 2 ? words.tooFew : "missing" in read ? read.missing : refusal;
  const interrupted = unfinished.data;
  if (!isShown) return null;

  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (motion) acting.mutate(motion);
      }}
    >
      {interrupted && !acting.isPending && (
        <div className="note">
          <p>
            {words.unfinished(t.isolated(interrupted.title))} {words.discardHelp}
          </p>
          <div className="actions">
            <button type="button" className="small" onClick={() => acting.mutate(interrupted)}>
              {words.finish}
            </button>
            <button type="button" className="small" onClick={() => acting.mutate(undefined)}>
              {words.discard}
            </button>
          </div>
        </div>
      )}
      <Field label={words.nextMotion}>
        {(ties) => (
          <input
            {...ties}
            required
            dir="auto"
            placeholder={words.wordingExample}
            value={title}
            onChange={({ target }) => setTitle(target.value)}
          />
        )}
      </Field>
      <details>
        <summary>{words.ruleAndOptions}</summary>
        <div className="stack">
          <RuleEditor value={question} onChange={setQuestion} seats={seats} />
          {!needsCounting(question.kind) && (
            <Checkbox label={words.counted} value={wantsTotals} onChange={setWantsTotals} />
          )}
          <Field label={words.quorum} help={words.quorumHelp}>
            {(ties) => (
              <input
                {...ties}
                type="number"
                className="narrow"
                min={2}
                max={seats}
                value={quorum}
                onChange={({ target }) => setQuorum(target.value)}
              />
            )}
          </Field>
        </div>
      </details>
      <div className="stack tight unless-empty" aria-live="polite">
        {obstacle ? (
          <p className="note">{obstacle}</p>
        ) : (
          review?.description && <Effect {...review.description} />
        )}
      </div>
      {review?.ifCounted && (
        <button type="button" onClick={() => setWantsTotals(true)}>
          {words.counted}
        </button>
      )}
      {acting.error && <Problem error={acting.error} />}
      <button type="submit" className="primary large" disabled={acting.isPending || Boolean(obstacle)}>
        {acting.isPending ? words.openingMotion : words.open}
      </button>
    </form>
  );
}

function Effect(description: Description): ReactNode {
  const { terms } = description;
  const rules = terms.questions.map(
    ({ rule }) => `${t.ruleInWords(rule, terms.seats)} ${t.revealInWords(rule, terms)}`,
  );
  return (
    <p className="quiet">
      {[...rules, words.putTo(terms.seats.length, terms.minTurnout), ...t.giveawayWarnings(description)].join(
        " ",
      )}
    </p>
  );
}
