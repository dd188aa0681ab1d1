import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { base32nopad } from "@scure/base";
import { CODE_LIST, codeList, DOCUMENT } from "../../server/api/code.ts";
import { webRoot } from "../../server/paths.ts";
import { type Expected, problemsWith } from "./answer.ts";

const ENCODINGS = ["br", "gzip", "identity"];
const AT_ONCE = 6;

export interface Difference {
  path: string;
  encodings: string[];
  problem: string;
}

export interface Comparison {
  site: string;
  /** Of the local build. */
  hash: string;
  files: number;
  pages: number;
  differences: Difference[];
}

/** What to ask for, and what to expect, comes from the local build alone. */
export async function compareSite({ origin, pathname }: URL): Promise<Comparison> {
  const local = async (name: string, path = `/${name}`): Promise<Expected> => ({
    path,
    name,
    bytes: await readFile(join(webRoot, name)),
  });
  const list = await local(CODE_LIST);
  const { hash, files } = codeList.parse(JSON.parse(list.bytes.toString()));
  const assets = await Promise.all(
    files.filter(({ name }) => name !== DOCUMENT).map(({ name }) => local(name)),
  );
  const pages = await Promise.all(pagePaths(pathname).map((path) => local(DOCUMENT, path)));

  const queue = [...pages, list, ...assets];
  const differences: Difference[] = [];
  async function work(): Promise<void> {
    for (let next = queue.shift(); next; next = queue.shift())
      differences.push(...(await compare(origin, next)));
  }
  // If the site cannot be reached, there is no point in asking for the rest.
  await Promise.all(Array.from({ length: AT_ONCE }, work)).finally(() => queue.splice(0));
  differences.sort((one, other) => one.path.localeCompare(other.path, "en"));
  return { site: origin, hash, files: files.length, pages: pages.length, differences };
}

/** The ids are random, so that a server cannot keep an honest page for one that this command always asks for. */
function pagePaths(given: string): string[] {
  const id = (): string => base32nopad.encode(randomBytes(16)).toLowerCase();
  const fixed = ["/", "/new", "/account", "/groups", "/about", "/verify"];
  return [...new Set([...fixed, `/poll/${id()}`, `/poll/${id()}/minutes`, `/meeting/${id()}`, given])];
}

async function compare(origin: string, expected: Expected): Promise<Difference[]> {
  const found = new Map<string, string[]>();
  for (const encoding of ENCODINGS) {
    for (const problem of await problemsWith(origin, expected, encoding)) {
      found.set(problem, [...(found.get(problem) ?? []), encoding]);
    }
  }
  return [...found].map(([problem, encodings]) => ({ path: expected.path, encodings, problem }));
}
