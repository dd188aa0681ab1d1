import { isIPv4 } from "node:net";
import { type Request, Router } from "express";
import { optOutRoute, optOutStateRoute, outboxRoute } from "../api/email.ts";
import { Refused } from "../http/refusal.ts";
import { serve } from "../http/route.ts";
import type { Services } from "../services.ts";
import type { Settings } from "../settings.ts";
import { isOptedOut, recipientOfToken, setOptedOut } from "./opt-out.ts";
import { Outbox } from "./outbox.ts";

const LETTERS_SHOWN = 100;
const PROXY_HEADER = /^(forwarded|via|x-real-ip|x-forwarded-.*)$/;

export function emailRouter({ settings, db, site }: Services): Router {
  const router = Router();
  const outbox = new Outbox(settings.dataDir);

  serve(router, outboxRoute, async (_input, request) => {
    if (!hasOutboxPage(settings, request)) throw new Refused(404, "unknown-route", "there is no such route");
    return { folder: outbox.folder, ...(await outbox.newest(LETTERS_SHOWN)) };
  });

  serve(router, optOutStateRoute, async ({ token }) => ({
    isOptedOut: await isOptedOut(db, recipientOfToken(site, token)),
  }));

  serve(router, optOutRoute, async (input) => {
    await setOptedOut(db, recipientOfToken(site, input.token), input.isOptedOut);
    return { isOptedOut: input.isOptedOut };
  });

  return router;
}

/** The outbox holds everyone's secret links, so any sign that others can reach this server hides it. */
export function hasOutboxPage(settings: Settings, { headers }: Pick<Request, "headers">): boolean {
  const { smtpUrl, publicUrl, trustedProxies, host } = settings;
  if (smtpUrl || publicUrl || trustedProxies > 0 || !isLoopback(host)) return false;
  // Another site's name, pointed at this machine, would let that site's scripts read the answer.
  const isAddressedHere = isLoopback(headers.host?.replace(/:\d+$/, "") ?? "");
  return isAddressedHere && !Object.keys(headers).some((name) => PROXY_HEADER.test(name));
}

function isLoopback(host: string): boolean {
  return (
    ["localhost", "::1", "[::1]"].includes(host.toLowerCase()) || (isIPv4(host) && host.startsWith("127."))
  );
}
