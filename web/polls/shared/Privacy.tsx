import type { ReactNode } from "react";
import { Link } from "react-router";
import type { Description } from "#wasm/poll.js";
import { t } from "../../messages/index.ts";

export function Privacy({ description }: { description: Description }): ReactNode {
  const { terms } = description;
  const hasLinkSeats = terms.seats.some(({ kind }) => kind === "link");
  return (
    <section className="stack tight">
      <h2>{t.poll.whoCouldLearn}</h2>
      <p>{t.whoCouldLearn(terms)}</p>
      {t.giveawayWarnings(description).map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      <p className="quiet">
        {t.poll.publicFacts} {hasLinkSeats && t.poll.organiserHoldsLinks}{" "}
        <Link to="/docs/trust">{t.poll.moreOnPrivacy}</Link>
      </p>
    </section>
  );
}
