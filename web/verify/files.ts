import { TacitError } from "../../client/errors.ts";
import { verify as words } from "../messages/verify.ts";

/** The page and both workers each hold a copy. */
const MAX_MEGABYTES = 200;
const RECEIPT = /^[\w-]{64,1000}$/;

export interface RecordFile {
  /** Tells this reading from that of another file with the same name. */
  id: string;
  name: string;
  json: unknown;
}

export interface Files {
  record?: RecordFile;
  receipt?: { name: string; text: string };
}

/** Tells a record from a receipt by its content, whatever its name. */
export async function readFiles(chosen: File[]): Promise<Files> {
  if (chosen.length > 2) throw refusal(words.onlyOne);
  const files: Files = Object.assign({}, ...(await Promise.all(chosen.map(readFile))));
  if (Object.keys(files).length < chosen.length) throw refusal(words.onlyOne);
  return files;
}

async function readFile(file: File): Promise<Files> {
  const { name } = file;
  const text = (await textOf(file)).trim();
  if (text === "") throw refusal(words.empty(name));
  if (RECEIPT.test(text)) return { receipt: { name, text } };
  if (!text.startsWith("{")) throw refusal(words.neither(name));
  const json = parse(text, name);
  if (!("format" in json || "manifest" in json)) throw refusal(words.neither(name));
  return { record: { id: crypto.randomUUID(), name, json } };
}

async function textOf(file: File): Promise<string> {
  if (file.size > MAX_MEGABYTES * 2 ** 20) throw refusal(words.tooLarge(file.name, MAX_MEGABYTES));
  const bytes = await file.arrayBuffer().catch(() => {
    throw refusal(words.unreadable(file.name));
  });
  try {
    // This drops the byte order mark that some editors add.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw refusal(words.notText(file.name));
  }
}

function parse(text: string, name: string): object {
  try {
    return JSON.parse(text);
  } catch {
    throw refusal(words.notJson(name));
  }
}

const refusal = (message: string): TacitError => new TacitError("bad-file", message);
