import { demand } from "./refusal.ts";

const FORMAT = "tacit-record-1";
const SUMMARY = ["title", "state", "turnout", "outcomes", "totals"] as const;
const KEYS: string[] = ["format", ...SUMMARY, "manifest", "steps", "notices", "freeze", "shares", "result"];

type Summary = Partial<Record<(typeof SUMMARY)[number], unknown>>;

export interface RecordFile {
  /** What the file says of itself. */
  summary: Summary;
  manifest: string;
  steps: string[];
  notices: string[];
  freeze: string | null;
  shares: string[];
  result: string | null;
}

export function readRecordFile(json: unknown): RecordFile {
  demand(typeof json === "object" && json !== null && !Array.isArray(json), "a record is a JSON object");
  const file = json as Record<string, unknown>;
  demand(file.format === FORMAT, `the format is not ${FORMAT}`);
  demand(
    Object.keys(file).every((key) => KEYS.includes(key)),
    "the record has an unknown key",
  );
  const message = (key: string, value = file[key]): string => {
    demand(typeof value === "string", `“${key}” holds something that is not a message`);
    return value;
  };
  const messages = (key: string): string[] => {
    const values = file[key];
    demand(Array.isArray(values), `“${key}” is not an array`);
    return Array.from(values, (value) => message(key, value));
  };
  return {
    summary: file,
    manifest: message("manifest"),
    steps: messages("steps"),
    notices: messages("notices"),
    freeze: file.freeze === null ? null : message("freeze"),
    shares: messages("shares"),
    result: file.result === null ? null : message("result"),
  };
}

/** Descends only as deep as `found`, however deeply the file nests its arrays. */
function matches(stated: unknown, found: unknown): boolean {
  if (!Array.isArray(found)) return stated === found;
  return (
    Array.isArray(stated) &&
    stated.length === found.length &&
    found.every((value, index) => matches(stated[index], value))
  );
}

export function checkSummary(stated: Summary, found: Summary): void {
  for (const key of SUMMARY) demand(matches(stated[key], found[key]), `“${key}” is not what the parts give`);
}
