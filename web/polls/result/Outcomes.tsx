import { lazy, type ReactNode, Suspense } from "react";
import type { Progress, Terms } from "#wasm/poll.js";
import { ballotOf } from "../../../client/rules/index.ts";
import { t } from "../../messages/index.ts";

const Breakdown = lazy(() => import("./Breakdown.tsx"));

/** Longer outcomes are sentences, and are set smaller. */
const SHORT_OUTCOME = 14;

export interface ResultProps {
  terms: Terms;
  progress: Progress;
}

export function Outcomes({ terms, progress }: ResultProps): ReactNode {
  const results = terms.questions.map(({ text, rule }, index) => ({
    text: text || t.poll.question(index + 1),
    rule,
    words: t.outcomeInWords(rule, progress.outcomes?.[index] ?? ""),
    breakdown: (progress.count || ballotOf(rule).kind === "slots") && (
      <Suspense>
        <Breakdown terms={terms} progress={progress} question={index} />
      </Suspense>
    ),
  }));
  const only = results.length === 1 && results[0];
  if (only) {
    return (
      <>
        <h2 className={only.words.length > SHORT_OUTCOME ? "outcome long" : "outcome"}>{only.words}</h2>
        {only.breakdown}
      </>
    );
  }
  return (
    <ol className="rows outcomes">
      {results.map(({ text, rule, words, breakdown }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: questions never move, and may repeat
        <li key={index}>
          <h2 dir="auto">{text}</h2>
          <p className="quiet">{t.ruleInWords(rule, terms.seats)}</p>
          <strong>{words}</strong>
          {breakdown}
        </li>
      ))}
    </ol>
  );
}
