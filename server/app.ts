import compression from "compression";
import express, { type Express, Router } from "express";
import helmet from "helmet";

import { API_ROOT, siteRoute } from "./api/common.ts";
import { hasOutboxPage } from "./email/routes.ts";
import { limitRate } from "./http/limit.ts";
import { pages } from "./http/pages.ts";
import { answerErrors, Refused } from "./http/refusal.ts";
import { serve } from "./http/route.ts";
import type { Services } from "./services.ts";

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

export function createApp(services: Services, features: Router[]): Express {
  const { settings, log } = services;
  const api = Router();
  api.use(
    limitRate(settings.requestsPerMinute, "requests", "minute"),
    compression(),
    (_request, response, next) => {
      response.set("Cache-Control", "no-store");
      next();
    },
  );
  serve(api, siteRoute, async (_input, request) => ({
    publicUrl: settings.publicUrl,
    outbox: hasOutboxPage(settings, request),
    samplePolls: settings.samplePolls,
  }));
  api.use(features);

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
