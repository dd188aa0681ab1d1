import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "../messages/index.ts";
import { useTitle } from "../ui/useTitle.ts";
import { Picture } from "./Picture.tsx";
import { PollList } from "./PollList.tsx";
import "./home.css";

export function HomePage(): ReactNode {
  useTitle(undefined);
  return (
    <div className="page wide">
      <section className="hero">
        <h1>{t.home.title}</h1>
        <Picture />
        <div className="stack">
          <p className="lead">{t.home.sentences.join(" ")}</p>
          <div className="actions">
            <Link className="button primary" to="/new">
              {t.home.create}
            </Link>
            <Link className="button" to="/try">
              {t.home.tryAlone}
            </Link>
          </div>
          <p className="quiet">{t.home.noAccount}</p>
        </div>
      </section>
      <PollList />
    </div>
  );
}
