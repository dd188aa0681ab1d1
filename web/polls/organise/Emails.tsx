import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { Link } from "react-router";
import type { PollLinks } from "../../../client/polls/organise.ts";
import type { PollSession } from "../../../client/polls/session.ts";
import { invitationRoutes, type Recipient } from "../../../server/api/invitations.ts";
import { t } from "../../messages/index.ts";
import { Confirm } from "../../ui/Dialog.tsx";
import { Field } from "../../ui/fields.tsx";
import { Problem } from "../../ui/Problem.tsx";
import { useSite } from "../../ui/useSite.ts";
import { statusOf } from "../shared/SeatList.tsx";
import { useSnapshot } from "../useLivePoll.ts";
import type { Mailing } from "./useMailing.ts";
import { useRestart } from "./useRestart.ts";

interface Props {
  session: PollSession;
  mailing: Mailing;
}

const isTrouble = ({ delivery }: Recipient): boolean =>
  delivery !== undefined && delivery !== "queued" && delivery !== "sent";

function deliveryInWords({ delivery = "queued", reason }: Recipient): string {
  return reason ? `${t.mail.delivery[delivery]} (${reason})` : t.mail.delivery[delivery];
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
          {t.mail.outbox} <Link to="/outbox">{t.mail.outboxLink}</Link>
        </p>
      )}
      {troubles.length > 0 && (
        <div className="note problem" role="status">
          <strong>{t.mail.troubles}</strong>
          <ul className="rows">
            {troubles.map((each) => (
              <li key={`${each.role}${each.position}`}>
                <span className="grow">
                  {each.email}: {deliveryInWords(each)}
                </span>
                {each.role === "seat" && progress.state === "open" && (
                  <button
                    type="button"
                    className="small"
                    aria-label={t.mail.fixFor(seats[each.position]?.name ?? "")}
                    onClick={() => onFix(each.position)}
                  >
                    {t.mail.fix}
                  </button>
                )}
              </li>
            ))}
          </ul>
        </div>
      )}
      {reminding.error && <Problem error={reminding.error} />}
      {reminding.data ? (
        <p role="status">{t.mail.reminded(reminding.data.reminded)}</p>
      ) : (
        awaited.length > 0 && (
          <div className="actions">
            <button type="button" disabled={reminding.isPending} onClick={() => reminding.mutate()}>
              {t.mail.remind(awaited.length)}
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
        explanation: t.mail.restartExplanation(name),
      });
    await mailing.member
      .call(invitationRoutes.resend, { seat, email }, session.link.poll)
      .finally(mailing.refresh);
  }

  return (
    <Confirm
      title={t.mail.emailTo(t.isolated(name))}
      action={needsRestart ? t.mail.restart : t.mail.sendAgain}
      onConfirm={goAhead}
      onClose={onClose}
    >
      <Field label={t.mail.address} help={deliveryInWords(recipient)}>
        {(ties) => (
          <input {...ties} type="email" value={typed} onChange={(event) => setTyped(event.target.value)} />
        )}
      </Field>
      {needsRestart && <p className="note">{t.mail.restartHelp}</p>}
    </Confirm>
  );
}
