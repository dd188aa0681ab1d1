import compression from "compression";
import express, { type Express, Router } from "express";
import helmet from "helmet";
import type { Logger } from "pino";
import { API_ROOT, siteRoute } from "./api/common.ts";
import { limitRate } from "./http/limit.ts";
import { pages } from "./http/pages.ts";
import { answerErrors, Refused } from "./http/refusal.ts";
import { serve } from "./http/route.ts";
import { pollRouter } from "./polls/routes.ts";
import type { PollServices } from "./polls/services.ts";
import type { Settings } from "./settings.ts";

const OWN = ["'self'"];
const NONE = ["'none'"];

const contentSecurityPolicy = {
  useDefaults: false,
  directives: {
    defaultSrc: NONE,
    scriptSrc: [...OWN, "'wasm-unsafe-eval'"],
    workerSrc: OWN,
    connectSrc: OWN,
    styleSrc: OWN,
    imgSrc: OWN,
    baseUri: NONE,
    formAction: NONE,
    frameAncestors: NONE,
  },
};

export function createApp(settings: Settings, polls: PollServices, log: Logger): Express {
  const api = Router();
  api.use(
    limitRate(settings.requestsPerMinute, "requests", "minute"),
    compression(),
    (_request, response, next) => {
      response.set("Cache-Control", "no-store");
      next();
    },
  );
  serve(api, siteRoute, async () => ({ publicUrl: settings.publicUrl }));
  api.use(pollRouter(polls, settings));

  const app = express();
  app.set("trust proxy", settings.trustedProxies);
  app.set("etag", false);
  app.use(helmet({ contentSecurityPolicy, strictTransportSecurity: { includeSubDomains: false } }));
  app.get("/healthz", (_request, response) => void response.type("text").send("ok"));
  app.use(API_ROOT, api);
  app.use("/api", () => {
    throw new Refused(404, "unknown-route", "there is no such route");
  });
  app.use(pages());
  app.use(answerErrors(log));
  return app;
}
