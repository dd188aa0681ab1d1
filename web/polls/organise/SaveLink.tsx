import { type ReactNode, useState } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { Checkbox } from "../../ui/fields.tsx";
import { saveFile } from "../../ui/saveFile.ts";
import { fileName } from "../shared/Details.tsx";
import { LinkBox } from "./LinkBox.tsx";

interface Props {
  session: PollSession;
  link: string;
  onSaved: () => void;
}

/** Stands between creating a poll and its invitations, because a lost organiser link cannot be replaced. */
export function SaveLink({ session, link, onSaved }: Props): ReactNode {
  const [isSaved, setSaved] = useState(false);

  function download(): void {
    const text = t.organise.linkFile(session.description.terms.title, link);
    saveFile(fileName(session, "organiser-link.txt"), "text/plain", text);
    setSaved(true);
  }

  return (
    <section className="card stack">
      <h2>{t.organise.saveTitle}</h2>
      <p>{t.organise.saveHelp}</p>
      <LinkBox label={t.organise.organiserLink} link={link}>
        <button type="button" onClick={download}>
          {t.organise.download}
        </button>
      </LinkBox>
      <Checkbox label={t.organise.saved} value={isSaved} onChange={setSaved} />
      <button type="button" className="primary" disabled={!isSaved} onClick={onSaved}>
        {t.organise.continue}
      </button>
    </section>
  );
}
