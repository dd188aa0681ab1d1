import { get as getHttp, type IncomingMessage } from "node:http";
import { get as getHttps } from "node:https";
import { pipeline } from "node:stream";
import { createBrotliDecompress, createGunzip } from "node:zlib";
import { TacitError } from "../../client/errors.ts";
import { headerProblems } from "./headers.ts";

const TIMEOUT_MS = 60_000;

export interface Expected {
  path: string;
  /** Of the file in the local build. */
  name: string;
  bytes: Buffer;
}

/** Asks for one file in one encoding, and says how the answer differs from the local build. */
export async function problemsWith(origin: string, expected: Expected, encoding: string): Promise<string[]> {
  const response = await ask(origin + expected.path, {
    "Accept-Encoding": encoding,
    Accept: expected.name.endsWith(".html") ? "text/html" : "*/*",
  });
  const { statusCode, headers } = response;
  if (statusCode !== 200) {
    response.destroy();
    return [headers.location ? `redirects to ${headers.location}` : `answered with status ${statusCode}`];
  }
  const problem = await isExactly(decoded(response), expected.bytes).then(
    (isSame) => (isSame ? [] : ["the content differs"]),
    () => ["the content is cut short or cannot be decoded"],
  );
  return [...problem, ...headerProblems(headers, expected.name, encoding)];
}

/** Not `fetch`, which may never settle if the connection is dropped at once. */
function ask(url: string, headers: Record<string, string>): Promise<IncomingMessage> {
  const get = url.startsWith("https:") ? getHttps : getHttp;
  return new Promise((resolve, reject) => {
    const fail = (cause?: string): void =>
      reject(new TacitError("offline", `${url} could not be fetched: ${cause}`));
    get(url, { headers, signal: AbortSignal.timeout(TIMEOUT_MS) }, resolve)
      .on("error", (error: NodeJS.ErrnoException) =>
        fail(error.name === "AbortError" ? "no answer came in time" : error.message || error.code),
      )
      .on("close", () => fail("the connection was closed"));
  });
}

function decoded(response: IncomingMessage): AsyncIterable<Buffer> {
  const encoding = response.headers["content-encoding"];
  if (encoding !== "br" && encoding !== "gzip") return response;
  // An error reaches whoever reads the last stream.
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createGunzip(), () => {});
}

/** Stops at the first difference, so an endless answer is never held. */
async function isExactly(body: AsyncIterable<Buffer>, bytes: Buffer): Promise<boolean> {
  let rest = bytes;
  for await (const chunk of body) {
    if (!rest.subarray(0, chunk.length).equals(chunk)) return false;
    rest = rest.subarray(chunk.length);
  }
  return rest.length === 0;
}
