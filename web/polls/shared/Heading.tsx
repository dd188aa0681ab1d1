import type { ReactNode } from "react";
import type { Terms } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

/** The question and, when there is only one, its rule. */
export function Heading({ terms, eyebrow }: { terms: Terms; eyebrow?: string }): ReactNode {
  const only = terms.questions.length === 1 ? terms.questions[0] : undefined;
  return (
    <header className="stack tight">
      <p className="eyebrow">
        {eyebrow ?? (terms.organiser ? t.poll.from(t.isolated(terms.organiser)) : t.poll.kind)}
      </p>
      <h1 dir="auto">{terms.title}</h1>
      {terms.description && (
        <p className="as-typed" dir="auto">
          {terms.description}
        </p>
      )}
      {only?.text && <h2 dir="auto">{only.text}</h2>}
      {only && <p className="quiet">{t.ruleInWords(only.rule, terms.seats)}</p>}
    </header>
  );
}
