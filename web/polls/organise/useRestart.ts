import { useNavigate } from "react-router";
import { pathOf } from "../../ui/pathOf.ts";
import type { Restart } from "../new/start.ts";
import type { OrganiserProps } from "./Invitations.tsx";

/** Gives the function that opens "New poll" as a copy of this one. */
export function useRestart({
  session,
  links,
  emails,
  mailing,
}: OrganiserProps): (corrections?: Partial<Restart>) => void {
  const navigate = useNavigate();
  const { terms, members } = session.description;
  const seatOf = (account: string | undefined): number =>
    members?.seats.findIndex((each) => each && each.account === account) ?? -1;
  const ownSeat = mailing ? seatOf(mailing.member.id) : -1;
  const restart: Restart = {
    // The browser keeps this in its history, where a member's organiser link must not be.
    path: mailing ? pathOf(links.observer) : session.link.path,
    terms,
    ownSeat: ownSeat < 0 ? session.ownSeat : ownSeat,
    emails,
    // Who the closers are comes from the manifest, not from the server's list.
    closers:
      mailing &&
      members?.closers.flatMap((closer) =>
        closer?.account === mailing.member.id
          ? mailing.member.email
          : (emails?.[seatOf(closer?.account)] ?? []),
      ),
  };
  return (corrections) => void navigate("/new", { state: { restart: { ...restart, ...corrections } } });
}
