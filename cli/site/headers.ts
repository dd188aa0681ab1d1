import { type IncomingHttpHeaders, IncomingMessage, ServerResponse } from "node:http";
import { Socket } from "node:net";
import { extname } from "node:path";
import { securityHeaders } from "../../server/http/headers.ts";

/** These confine a page or a worker, and must be as Tacit's own server sets them. */
const CONFINING = [
  "Content-Security-Policy",
  "Cross-Origin-Opener-Policy",
  "Referrer-Policy",
  "X-Content-Type-Options",
];

/** These make a browser load, run, report or go to something that is in no file. Tacit sets none. */
const FORBIDDEN = [
  "Content-Security-Policy-Report-Only",
  "Link",
  "Refresh",
  "Service-Worker-Allowed",
  "Speculation-Rules",
  "Use-As-Dictionary",
];

/** Under another type or character set, the same bytes are another program. */
const TYPES: Record<string, RegExp> = {
  ".css": /^text\/css$/,
  ".html": /^text\/html$/,
  ".js": /^(text|application)\/javascript$/,
  ".json": /^application\/json$/,
  ".svg": /^image\/svg\+xml$/,
  ".wasm": /^application\/wasm$/,
};

const own = new ServerResponse(new IncomingMessage(new Socket()));
securityHeaders(own.req, own, () => {});

export function headerProblems(headers: IncomingHttpHeaders, file: string, encoding: string): string[] {
  const get = (name: string): string | undefined => headers[name.toLowerCase()]?.toString();
  const type = (get("Content-Type") ?? "").toLowerCase().replace(/; *charset=utf-8$/, "");
  const isEncodedAsAsked = [encoding, "identity", undefined].includes(get("Content-Encoding"));
  return [
    ...CONFINING.filter((name) => get(name) !== own.getHeader(name)),
    ...FORBIDDEN.filter((name) => get(name) !== undefined),
    ...(TYPES[extname(file)]?.test(type) ? [] : ["Content-Type"]),
    ...(isEncodedAsAsked ? [] : ["Content-Encoding"]),
  ].map((name) => `the header ${name} is ${get(name) !== undefined ? `“${get(name)}”` : "missing"}`);
}
