import { lazy, type ReactNode } from "react";
import { Link } from "react-router";
import { useMember } from "../account/useMember.ts";
import { t } from "../messages/index.ts";
import { useSite } from "../ui/useSite.ts";
import { useTitle } from "../ui/useTitle.ts";
import { Working } from "../ui/Working.tsx";
import { Picture } from "./Picture.tsx";
import { PollList } from "./PollList.tsx";
import "./home.css";

const MemberHome = lazy(() => import("./MemberHome.tsx"));

export function HomePage(): ReactNode {
  const { member, isLoading } = useMember();
  useTitle(undefined);
  if (isLoading) return <Working label={t.common.loading} />;
  return member ? <MemberHome member={member} /> : <Welcome />;
}

function Welcome(): ReactNode {
  const site = useSite();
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
            {site?.samplePolls !== false && (
              <Link className="button" to="/try">
                {t.home.tryAlone}
              </Link>
            )}
          </div>
          <p className="quiet">
            {t.home.noAccount} {site?.outbox && <Link to="/outbox">{t.home.outbox}</Link>}
          </p>
          <p className="quiet">
            {t.home.meetingHint} <Link to="/meeting">{t.home.meeting}</Link>
          </p>
        </div>
      </section>
      <PollList />
    </div>
  );
}
