import { TacitError } from "../../client/errors.ts";
import { CODE_LIST, type CodeList, codeList, DOCUMENT, listCode, sha256 } from "../../server/api/code.ts";
import { about as words } from "../messages/about.ts";

export interface HashedCode {
  /** Made from the bytes that arrived. */
  served: CodeList;
  /** The names of the files that are not as the server lists them. */
  differing: string[];
  matches: boolean;
}

/** Takes only the names from the server's list. Files may come from the cache, as they do when they run. */
export async function hashCode(onProgress: (fraction: number) => void): Promise<HashedCode> {
  const listed = await fetchList();
  const differing: string[] = [];
  let done = 0;
  const files = listed.files.map(async ({ name, sha256: stated }) => {
    const found = await sha256(await download(name === DOCUMENT ? "/" : `/${name}`));
    if (found !== stated) differing.push(name);
    onProgress(++done / listed.files.length);
    return { name, sha256: found };
  });
  const served = await listCode(await Promise.all(files));
  return {
    served,
    differing: differing.sort(),
    matches: differing.length === 0 && served.hash === listed.hash,
  };
}

async function fetchList(): Promise<CodeList> {
  const text = new TextDecoder().decode(await download(`/${CODE_LIST}`));
  try {
    return codeList.parse(JSON.parse(text));
  } catch {
    throw new TacitError("bad-answer", words.noList);
  }
}

async function download(path: string): Promise<ArrayBuffer> {
  try {
    return await (await fetch(path, { redirect: "error" })).arrayBuffer();
  } catch {
    throw new TacitError("offline", words.unreachable(path));
  }
}
