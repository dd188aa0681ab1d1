import type { CookieOptions, Request, Response } from "express";
import type { SessionKind } from "../api/accounts.ts";
import type { Site } from "../site.ts";

export const REMEMBERED_HOURS = 90 * 24;

function cookieFor(site: Site, request: Request): { name: string; options: CookieOptions } {
  const secure = request.secure || site.address().startsWith("https:");
  // The prefix keeps a neighbouring subdomain from setting it.
  return { name: secure ? "__Host-tacit" : "tacit", options: { httpOnly: true, sameSite: "strict", secure } };
}

export function readCookie(site: Site, request: Request): string | undefined {
  const value: unknown = request.cookies?.[cookieFor(site, request).name];
  return typeof value === "string" ? value : undefined;
}

export function setCookie(site: Site, response: Response, value: string, kind: SessionKind): void {
  const { name, options } = cookieFor(site, response.req);
  const maxAge = kind === "remembered" ? REMEMBERED_HOURS * 3_600_000 : undefined;
  response.cookie(name, value, { ...options, maxAge });
}

export function clearCookie(site: Site, response: Response): void {
  const { name, options } = cookieFor(site, response.req);
  response.clearCookie(name, options);
}
