import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { PollLinks } from "../../../client/polls/organise.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { invitationRoutes, type Recipient } from "../../../server/api/invitations.ts";
import { t } from "../../messages/index.ts";
import { mail as mailWords } from "../../messages/mail.ts";
import { Confirm } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { useSite } from "../../ui/useSite.ts";
import { statusOf } from "../shared/SeatList.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import type { Mailing } from "./useMailing.ts";
import { useRestart } from "./useRestart.ts";

const TROUBLES_AT_ONCE = 50;

interface Props {
  session: PollSession;
  mailing: Mailing;
}

const isTrouble = ({ delivery }: Recipient): boolean =>
  delivery !== undefined && delivery !== "queued" && delivery !== "sent";

function deliveryInWords({ delivery = "queued", reason }: Recipient): string {
  return reason ? `${mailWords.delivery[delivery]} (${reason})` : mailWords.delivery[delivery];
}

/** Every address that an email did not reach, and reminders for whoever is awaited. */
export function EmailSummary({
  session,
  mailing,
  onFix,
}: Props & { onFix: (seat: number) => void }): ReactNode {
  const { progress } = useSnapshot(session);
  const { seats } = session.description.terms;
  const hasOutbox = useSite()?.outbox;
  const reminding = useMutation({
    mutationFn: () => mailing.member.call(invitationRoutes.remind, {}, session.link.poll),
    onSuccess: mailing.refresh,
  });
  const [shown, setShown] = useState(TROUBLES_AT_ONCE);
  const troubles = mailing.recipients.filter(isTrouble);
  const awaited = mailing.recipients.filter(({ role, position }) =>
    progress.state === "closing"
      ? role === "closer" && !progress.shares.includes(position)
      : role === "seat" && statusOf(position, progress) === "awaited",
  );

  return (
    <>
      {hasOutbox && (
        <p className="note">
          {mailWords.outbox} <Link to="/outbox">{mailWords.outboxLink}</Link>
        </p>
      )}
      {troubles.length > 0 && (
        <div className="note problem" role="status">
          <strong>{mailWords.troubles}</strong>
          <ul className="rows">
            {troubles.slice(0, shown).map((each) => (
              <li key={`${each.role}${each.position}`}>
                <span className="grow">
                  {each.email}: {deliveryInWords(each)}
                </span>
                {each.role === "seat" && progress.state === "open" && (
                  <button
                    type="button"
                    className="small"
                    aria-label={mailWords.fixFor(seats[each.position]?.name ?? "")}
                    onClick={() => onFix(each.position)}
                  >
                    {mailWords.fix}
                  </button>
                )}
              </li>
            ))}
          </ul>
          {shown < troubles.length && (
            <button type="button" className="plain" onClick={() => setShown(shown + TROUBLES_AT_ONCE)}>
              {t.poll.showMore(Math.min(TROUBLES_AT_ONCE, troubles.length - shown), troubles.length - shown)}
            </button>
          )}
        </div>
      )}
      {reminding.error && <Problem error={reminding.error} />}
      {reminding.data ? (
        <p role="status">{mailWords.reminded(reminding.data.reminded)}</p>
      ) : (
        awaited.length > 0 && (
          <div className="actions">
            <button type="button" disabled={reminding.isPending} onClick={() => reminding.mutate()}>
              {mailWords.remind(awaited.length)}
            </button>
          </div>
        )
      )}
    </>
  );
}

/** Sends one invitation again. A changed address that is too late to correct leads to a restart instead. */
export function EmailDialog({
  session,
  links,
  mailing,
  seat,
  onClose,
}: Props & { links: PollLinks; seat: number; onClose: () => void }): ReactNode {
  const recipient = mailing.recipients.find(({ role, position }) => role === "seat" && position === seat);
  const [typed, setTyped] = useState(recipient?.email ?? "");
  const restart = useRestart({ session, links, mailing, emails: mailing.emails });
  if (!recipient) return null;
  const name = session.description.terms.seats[seat]?.name ?? "";
  const email = typed.trim().toLowerCase();
  const needsRestart = email !== recipient.email && !recipient.isCorrectable;

  async function goAhead(): Promise<void> {
    if (needsRestart)
      return restart({
        emails: mailing.emails.with(seat, email),
        explanation: mailWords.restartExplanation(name),
      });
    await mailing.member
      .call(invitationRoutes.resend, { seat, email }, session.link.poll)
      .finally(mailing.refresh);
  }

  return (
    <Confirm
      title={mailWords.emailTo(t.isolated(name))}
      action={needsRestart ? mailWords.restart : mailWords.sendAgain}
      onConfirm={goAhead}
      onClose={onClose}
    >
      <Field label={mailWords.address} help={deliveryInWords(recipient)}>
        {(ties) => (
          <input {...ties} type="email" value={typed} onChange={(event) => setTyped(event.target.value)} />
        )}
      </Field>
      {needsRestart && <p className="note">{mailWords.restartHelp}</p>}
    </Confirm>
  );
}
