import type { Link } from "#wasm/poll.js";
import { siteRoute } from "../../server/api/common.ts";
import type { Core } from "../core.ts";
import { TacitError } from "../errors.ts";
import { call } from "../http.ts";

export interface PollLink extends Link {
  server: string;
  /** The link without its server, in its clean form. It holds the secret. */
  path: string;
}

export const pollPath = (poll: string, fragment: string): string => `/poll/${poll}#${fragment}`;

/** Allows for the punctuation that a chat or mail program may leave on the end of a link. */
export const fragmentOf = (url: URL): string =>
  url.hash.slice(1).replace(/(?:%[\da-f]{2}|[^\da-z]){1,32}$/i, "");

export async function readLink(core: Core, text: string): Promise<PollLink> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const poll = url?.pathname.match(/^\/poll\/([^/]*)\/?$/)?.[1];
  if (!url?.protocol.match(/^https?:$/) || poll === undefined) {
    throw new TacitError("wrong-link", "this is not a link to a Tacit poll");
  }
  const fragment = fragmentOf(url);
  return { ...(await core.readLink(poll, fragment)), server: url.origin, path: pollPath(poll, fragment) };
}

/** The address that links to this server should carry. */
export async function publicAddress(server: string): Promise<string> {
  return (await call({ server }, siteRoute, {})).publicUrl ?? new URL(server).origin;
}

export function worksOnlyOnThisComputer(link: string): boolean {
  return /^((.+\.)?localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/.test(new URL(link).hostname);
}
