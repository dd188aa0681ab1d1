import type * as z from "zod/mini";
import { API_ROOT, type Route, refusalBody } from "../server/api/common.ts";
import { type ErrorCode, TacitError } from "./errors.ts";

/** Enough for the largest record on a slow connection. */
const TIMEOUT_MS = 180_000;

export function routeUrl(server: string, path: string, id = ""): URL {
  return new URL(API_ROOT + path.replace(/:poll|:meeting/, id), server);
}

export interface Destination {
  server: string;
  poll?: string;
  meeting?: string;
  headers?: Record<string, string>;
  /** Given `name=value` if the answer sets a cookie. A browser keeps those to itself. */
  onCookie?: (cookie: string) => void;
  /** Keeps a browser from sending its cookies. */
  isAnonymous?: boolean;
  signal?: AbortSignal;
}

/** Calls a route. Only an answer in the route's own format counts as success, never a redirect or a page. */
export async function call<R extends Route>(
  at: Destination,
  route: R,
  input: z.input<R["input"]>,
): Promise<z.output<R["output"]>> {
  const url = routeUrl(at.server, route.path, at.poll ?? at.meeting);
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const signal = at.signal ? AbortSignal.any([at.signal, timeout]) : timeout;
  const request: RequestInit = {
    method: route.method.toUpperCase(),
    headers: at.headers,
    redirect: "manual",
    credentials: at.isAnonymous ? "omit" : "same-origin",
    signal,
  };
  if (route.method === "get") {
    url.search = String(new URLSearchParams(input as Record<string, string>));
  } else {
    request.headers = { ...at.headers, "Content-Type": "application/json" };
    request.body = JSON.stringify(input);
  }

  const response = await fetch(url, request).catch(() => {
    throw new TacitError("offline", `the server at ${url.origin} cannot be reached`);
  });
  const cookie = response.headers.get("Set-Cookie")?.split(";")[0];
  if (cookie) at.onCookie?.(cookie);
  const body = await bodyOf(response, signal);
  const answer = route.output.safeParse(body);
  if (response.status === 200 && answer.success) return answer.data as z.output<R["output"]>;

  const refusal = refusalBody.safeParse(body).data?.error;
  if (refusal && response.status >= 400) {
    // The server's words reach terminals, so they may not carry control characters.
    const message = refusal.message.slice(0, 500).replace(/\p{Cc}/gu, " ");
    throw new TacitError(refusal.code as ErrorCode, message, "server", refusal);
  }
  const status = response.type === "opaqueredirect" ? "a redirect" : `status ${response.status}`;
  throw new TacitError("bad-answer", `the answer from ${url.origin} (${status}) is not one that Tacit gives`);
}

/** Node's `json()` never settles if a compressed answer is aborted at the wrong moment, so this does not wait for it. */
function bodyOf(response: Response, signal: AbortSignal): Promise<unknown> {
  return new Promise((resolve) => {
    signal.onabort = () => resolve(undefined);
    response
      .json()
      .catch(() => undefined)
      .then(resolve)
      .finally(() => {
        signal.onabort = null;
      });
  });
}
