import type { ReactNode } from "react";
import { Link } from "react-router";
import { t } from "../messages/index.ts";
import { useTitle } from "./useTitle.ts";

export function NotFound(): ReactNode {
  useTitle(t.common.notFound);
  return (
    <div className="page">
      <h1>{t.common.notFound}</h1>
      <p>{t.common.notFoundHelp}</p>
      <Link to="/">{t.common.goHome}</Link>
    </div>
  );
}
