import { useNavigate } from "react-router";
import type { PollSession } from "../../../client/polls/session.ts";
import type { Restart } from "../new/start.ts";
import type { Mailing } from "./useMailing.ts";

/** Gives the function that opens "New poll" as a copy of this one. */
export function useRestart(
  { link, description, ownSeat }: PollSession,
  emails: Restart["emails"],
  mailing: Mailing | undefined,
): (corrections?: Partial<Restart>) => void {
  const navigate = useNavigate();
  const memberSeat = mailing ? mailing.emails.indexOf(mailing.member.email) : -1;
  const restart: Restart = {
    path: link.path,
    terms: description.terms,
    ownSeat: memberSeat < 0 ? ownSeat : memberSeat,
    emails,
    closers: mailing?.recipients.filter(({ role }) => role === "closer").map(({ email }) => email),
  };
  return (corrections) => void navigate("/new", { state: { restart: { ...restart, ...corrections } } });
}
