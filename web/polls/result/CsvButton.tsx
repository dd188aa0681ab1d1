import type { ReactNode } from "react";
import { totalsCsv } from "../../../client/polls/totals-csv.ts";
import { result as words } from "../../messages/result.ts";
import { saveFile } from "../../ui/saveFile.ts";
import type { ResultProps } from "./Outcomes.tsx";

export default function CsvButton({ terms, progress }: ResultProps): ReactNode {
  const save = (): void =>
    saveFile(`tacit-${progress.head.slice(0, 8)}-totals.csv`, "text/csv", totalsCsv(terms, progress));
  return (
    <button type="button" onClick={save}>
      {words.csv}
    </button>
  );
}
