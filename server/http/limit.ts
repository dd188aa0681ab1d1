import type { RequestHandler } from "express";
import { rateLimit } from "express-rate-limit";
import { Refused } from "./refusal.ts";

const WINDOWS = { minute: 60_000, hour: 3_600_000 };

/** Allows each client address `limit` of `what` in a window. */
export function limitRate(limit: number, what: string, window: keyof typeof WINDOWS): RequestHandler {
  const message = `too many ${what} from this address (at most ${limit} per ${window}); try again later`;
  return rateLimit({
    limit,
    windowMs: WINDOWS[window],
    standardHeaders: true,
    legacyHeaders: false,
    handler: (_request, _response, next) => next(new Refused(429, "rate-limited", message)),
  });
}
