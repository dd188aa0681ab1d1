import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Description } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

export function Privacy({ description }: { description: Description }): ReactNode {
  const { terms } = description;

  return (
    <section className="stack tight">
      <h2>{t.poll.whoCouldLearn}</h2>
      <p>{t.whoCouldLearn(terms)}</p>
      {t.giveawayWarnings(description).map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <p className="quiet">
        {terms.mode === "counted" ? t.poll.publicFactsCounted : t.poll.publicFacts} {t.whoHoldsSeats(terms)}{" "}
        <Link to="/docs/trust">{t.poll.moreOnPrivacy}</Link>
      </p>
    </section>
  );
}
