import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { Parts } from "#wasm/poll.js";
import type { PollSession } from "../../../client/polls/session.ts";
import { t } from "../../messages/index.ts";
import { sample as sampleWords } from "../../messages/sample.ts";
import { useSnapshot } from "../useLivePoll.ts";

const SHOWN_LETTERS = 6;

/** The real tables, one for each step, as the server stores them. */
export function ServerView({ session }: { session: PollSession }): ReactNode {
  const { progress } = useSnapshot(session);
  const { seats } = session.description.terms;
  return (
    <section className="card stack server-view">
      <h2>{sampleWords.server}</h2>
      <p className="quiet">{sampleWords.serverHelp}</p>
      <ol className="rows">
        <li>
          <span className="when">{sampleWords.atStart}</span>
          <span className="entry clear">{t.poll.outcome("failed")}</span>
          <span className="entry clear">{t.poll.outcome("passed")}</span>
        </li>
        {progress.voters.map((seat, index) => (
          <li key={seat}>
            <span className="when">{sampleWords.after(seats[seat]?.name ?? "")}</span>
            <Table session={session} steps={index + 1} />
          </li>
        ))}
        {progress.outcomes?.map(String).map((outcome) => (
          <li key={outcome}>
            <span className="when">{sampleWords.opened}</span>
            <span className="entry clear">{t.poll.outcome(outcome)}</span>
            <span className="quiet">{sampleWords.openedHelp}</span>
          </li>
        ))}
      </ol>
    </section>
  );
}

function Table({ session, steps }: { session: PollSession; steps: number }): ReactNode {
  const { data: entries = [] } = useQuery({
    queryKey: ["table", session.link.poll, steps],
    queryFn: () => tableAfter(session, steps),
    staleTime: Number.POSITIVE_INFINITY,
  });
  return (
    <span className="entries" role="img" aria-label={sampleWords.entries(entries.length)}>
      {entries.map((entry) => (
        <code key={entry} className="entry" style={{ "--hue": hueOf(entry) } as object}>
          {entry.slice(0, SHOWN_LETTERS)}
        </code>
      ))}
    </span>
  );
}

/** Several votes can arrive at once, so the table is worked out from the record and not caught in passing. */
async function tableAfter(
  { device: { core }, link, snapshot }: PollSession,
  steps: number,
): Promise<string[]> {
  const { verified, parts } = snapshot();
  const prefix: Parts = { steps: parts.steps.slice(0, steps), notices: [], shares: [] };
  const opened = await core.open(verified.manifest, link.manifestHash, prefix);
  return (await core.tables(opened.verified)).flat();
}

const hueOf = (entry: string): number =>
  [...entry].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 360, 0);
