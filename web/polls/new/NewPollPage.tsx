import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { type ReactNode, useDeferredValue, useMemo, useState } from "react";
import { useLocation, useNavigate } from "react-router";
import type { Description, Draft } from "#wasm/poll.js";
import { nowInSeconds } from "../../../client/core.ts";
import { hasCode } from "../../../client/errors.ts";
import { cancelPoll, createPoll } from "../../../client/polls/organise.ts";
import { PollSession } from "../../../client/polls/session.ts";
import { readRoster } from "../../../client/roster/read.ts";
import { device } from "../../device/index.ts";
import { t } from "../../messages/index.ts";
import { Field, Options } from "../../ui/fields.tsx";
import { asSentence, Problem } from "../../ui/Problem.tsx";
import { useTitle } from "../../ui/useTitle.ts";
import { bookmark } from "../bookmarks.ts";
import { hasEnded } from "../useLivePoll.ts";
import { EndingFields } from "./EndingFields.tsx";
import { draftOf, emptyForm, type Form, type FormSeat, type Restart, restartForm, seatsOf } from "./form.ts";
import { RuleFields } from "./RuleFields.tsx";
import { SeatFields } from "./SeatFields.tsx";

export default function NewPollPage(): ReactNode {
  const restart = useLocation().state as Restart | null;
  const navigate = useNavigate();
  const [form, setForm] = useState(() => (restart ? restartForm(restart) : emptyForm()));
  const [wasSubmitted, setSubmitted] = useState(false);
  const change = (changed: Partial<Form>): void => setForm((current) => ({ ...current, ...changed }));
  const title = restart ? t.create.restartTitle : t.create.title;
  useTitle(title);

  const roster = useMemo(() => readRoster(form.names), [form.names]);
  const seats = seatsOf(form, roster);
  const filled = draftOf(form, roster, seats);
  const draft = "draft" in filled ? filled.draft : undefined;
  const reviewed = useDeferredValue(JSON.stringify(draft));
  const review = useQuery({
    queryKey: ["review", reviewed],
    queryFn: () => device.core.review(JSON.parse(reviewed), nowInSeconds()),
    enabled: reviewed !== undefined,
    placeholderData: keepPreviousData,
  });
  const creation = useMutation({
    mutationFn: (ready: Draft) => create(ready, seats, restart),
    onSuccess: (path) => navigate(path, { replace: true }),
  });
  const refusal = draft && review.error;

  return (
    <form
      className="page"
      onSubmit={(event) => {
        event.preventDefault();
        setSubmitted(true);
        if (draft && !creation.isPending) creation.mutate(draft);
      }}
    >
      <header className="stack tight">
        <h1>{title}</h1>
        {restart && <p>{t.create.restartHelp}</p>}
      </header>
      <div className="stack">
        <Field label={t.create.question}>
          {(ties) => (
            <input
              {...ties}
              dir="auto"
              required
              placeholder={t.create.questionExample}
              value={form.title}
              onChange={(event) => change({ title: event.target.value })}
            />
          )}
        </Field>
        <Field label={t.create.description}>
          {(ties) => (
            <textarea
              {...ties}
              dir="auto"
              rows={2}
              value={form.description}
              onChange={(event) => change({ description: event.target.value })}
            />
          )}
        </Field>
      </div>
      <SeatFields form={form} change={change} roster={roster} seats={seats} />
      <RuleFields form={form} change={change} seats={seats} />
      <Options
        label={t.create.links}
        options={t.create.linkKinds}
        value={form.links}
        onChange={(links) => change({ links })}
      >
        {form.links === "shared" && <p className="note">{t.create.sharedWarning}</p>}
      </Options>
      <EndingFields form={form} change={change} seats={seats.length} />
      {draft && review.data && <Summary description={review.data} />}

      {wasSubmitted && "missing" in filled && (
        <p className="note problem" role="alert">
          {filled.missing}
        </p>
      )}
      {refusal && !hasCode(refusal, "no-webassembly", "offline") ? (
        <p className="note problem" role="alert">
          {asSentence(refusal)}
        </p>
      ) : (
        creation.error &&
        JSON.stringify(creation.variables) === reviewed && <Problem error={creation.error} />
      )}
      <button type="submit" className="primary large" disabled={creation.isPending}>
        {creation.isPending ? t.create.creating : restart ? t.create.submitRestart : t.create.submit}
      </button>
    </form>
  );
}

function Summary({ description }: { description: Description }): ReactNode {
  const { terms } = description;
  const warnings = t.giveawayWarnings(description);
  return (
    <section className="card stack">
      <h2>{t.create.summary}</h2>
      <p>
        {terms.questions.map(({ text, rule }) => `${text} ${t.ruleInWords(rule, terms.seats)}`).join(" ")}
      </p>
      <p>{t.whoCouldLearn(terms)}</p>
      {warnings.length > 0 && (
        <div className="note">
          <strong>{t.create.giveaway}</strong>
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </div>
      )}
    </section>
  );
}

/** Returns the path of the organiser link. */
async function create(draft: Draft, seats: FormSeat[], restart: Restart | null): Promise<string> {
  if (restart) {
    // The old poll goes only once the new one is known to be acceptable.
    await device.core.review(draft, nowInSeconds());
    await cancelIfRunning(location.origin + restart.path);
  }
  const ownSeat = seats.findIndex(({ isOwn }) => isOwn);
  const link = await createPoll(device, location.origin, draft, {
    ownSeat: ownSeat < 0 ? undefined : ownSeat,
  });
  const session = await PollSession.open(device, link);
  await bookmark(session, { isUnsaved: true, emails: seats.map(({ email }) => email) });
  return session.link.path;
}

async function cancelIfRunning(link: string): Promise<void> {
  try {
    const session = await PollSession.open(device, link);
    if (!hasEnded(session.snapshot().progress.state)) await cancelPoll(session);
    await bookmark(session);
  } catch (error) {
    if (!hasCode(error, "unknown-poll")) throw error;
  }
}
