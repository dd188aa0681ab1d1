import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { verify as words } from "../messages/verify.ts";
import { asSentence, Problem } from "../ui/Problem.tsx";
import { Working } from "../ui/Working.tsx";
import { Accepted } from "./Accepted.tsx";
import type { RecordFile } from "./files.ts";
import { judge } from "./judge.ts";

export function Verification({ record, receipt }: { record: RecordFile; receipt?: string }): ReactNode {
  const [isCoreDone, setCoreDone] = useState(false);
  const [audited, onAuditProgress] = useState(0);
  const {
    data: verdict,
    error,
    refetch,
  } = useQuery({
    queryKey: ["verdict", record.id, receipt],
    queryFn: ({ signal }) =>
      judge(record.json, receipt, { signal, onAuditProgress, onCoreDone: () => setCoreDone(true) }),
    staleTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
  });

  if (error) return <Problem error={error} onRetry={refetch} />;
  if (!verdict) {
    return (
      <div className="card stack">
        <Working label={words.verifying} />
        <label className="field">
          {words.core}
          <progress value={isCoreDone ? 1 : undefined} />
        </label>
        <label className="field">
          {words.second}
          <progress max={100} value={audited} />
        </label>
      </div>
    );
  }
  if (verdict.kind === "accepted") return <Accepted poll={verdict.poll} hasReceipt={receipt !== undefined} />;
  if (verdict.kind === "disputed") {
    return (
      <section className="card stack verdict disputed" role="alert">
        <h2>{words.disagree}</h2>
        <strong>{words.disagreeHelp}</strong>
        <dl>
          <dt>{words.core}</dt>
          <dd>
            <code>{verdict.core}</code>
          </dd>
          <dt>{words.second}</dt>
          <dd>
            <code>{verdict.audit}</code>
          </dd>
        </dl>
      </section>
    );
  }
  const isReceipt = verdict.kind === "bad-receipt";
  return (
    <section className="card stack verdict" role="alert">
      <h2>{isReceipt ? words.badReceipt : words.invalid}</h2>
      <p className="as-typed">{asSentence(verdict.error)}</p>
      {isReceipt && <p>{words.badReceiptHelp}</p>}
    </section>
  );
}
