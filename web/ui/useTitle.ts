import { useEffect } from "react";
import { t } from "../messages/index.ts";

export function useTitle(title: string | undefined): void {
  useEffect(() => {
    document.title = title ? t.common.pageTitle(title) : t.common.name;
  }, [title]);
}
