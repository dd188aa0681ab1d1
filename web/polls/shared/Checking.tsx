import type { ReactNode } from "react";
import type { CountProgress } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

/** It changes too often to be read out by the live region around it. */
export function Checking({ count: { checked, ballots } }: { count: CountProgress }): ReactNode {
  return (
    <div className="stack tight" aria-live="off">
      <progress max={ballots} value={checked} aria-label={t.poll.checking} />
      <p className="quiet">{t.poll.checked(checked, ballots)}</p>
    </div>
  );
}
