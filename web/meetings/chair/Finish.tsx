import { type ReactNode, useState } from "react";
import { useNavigate } from "react-router";
import { adjourn } from "../../../client/meetings/chair.ts";
import { deleteMeeting } from "../../../client/meetings/delete.ts";
import { meeting as words } from "../../messages/meeting.ts";
import { Confirm } from "../../ui/Dialog.tsx";
import { forgetMeeting } from "../bookmarks.ts";
import type { MeetingProps } from "../MeetingByLink.tsx";

export function Finish({ session, canAdjourn }: MeetingProps & { canAdjourn: boolean }): ReactNode {
  const [asking, setAsking] = useState<"adjourn" | "delete">();
  const navigate = useNavigate();
  const onClose = (): void => setAsking(undefined);

  async function remove(): Promise<void> {
    await deleteMeeting(session);
    await forgetMeeting(`/meeting/${session.link.meeting}`);
    await navigate("/meeting");
  }

  return (
    <div className="actions">
      {canAdjourn && (
        <button type="button" onClick={() => setAsking("adjourn")}>
          {words.adjourn}
        </button>
      )}
      <button type="button" className="plain" onClick={() => setAsking("delete")}>
        {words.delete}
      </button>
      {asking === "adjourn" && (
        <Confirm
          title={words.adjournTitle}
          action={words.adjourn}
          onConfirm={() => adjourn(session)}
          onClose={onClose}
        >
          <p>{words.adjournHelp}</p>
        </Confirm>
      )}
      {asking === "delete" && (
        <Confirm
          title={words.deleteTitle}
          action={words.delete}
          isDestructive
          onConfirm={remove}
          onClose={onClose}
        >
          <p>{words.deleteHelp}</p>
        </Confirm>
      )}
    </div>
  );
}
