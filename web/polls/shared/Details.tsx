import type { ReactNode } from "react";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { saveFile } from "../../ui/saveFile.ts";
import { useSnapshot } from "../useLivePoll.ts";

export function fileName({ link }: PollSession, what: string): string {
  return `tacit-${link.manifestHash.slice(0, 8)}-${what}`;
}

/** For those who want to check. */
export function Details({ session }: { session: PollSession }): ReactNode {
  const { progress } = useSnapshot(session);
  const saveRecord = async (): Promise<void> =>
    saveFile(
      fileName(session, "record.json"),
      "application/json",
      JSON.stringify(await session.record(), null, 2),
    );
  return (
    <details>
      <summary>{t.common.details}</summary>
      <div className="stack">
        <dl>
          <dt>{t.poll.fingerprint}</dt>
          <dd>
            <code>{session.link.manifestHash}</code>
          </dd>
          <dt>{t.poll.head}</dt>
          <dd>
            <code>{progress.head}</code>
          </dd>
        </dl>
        <p className="quiet">
          {t.poll.compareHelp} {t.poll.recordHelp} <code>tacit verify</code>.
        </p>
        <div className="actions">
          <button type="button" onClick={saveRecord}>
            {t.poll.saveRecord}
          </button>
        </div>
      </div>
    </details>
  );
}
