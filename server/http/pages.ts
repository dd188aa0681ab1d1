import { existsSync } from "node:fs";
import path from "node:path";
import { Router } from "express";
import precompressed from "express-static-gzip";
import { CODE_LIST } from "../api/code.ts";
import { webRoot as root } from "../paths.ts";

/** Serves the built web app. Every page is the same document, so opening a link changes nothing. */
export function pages(): Router {
  if (!existsSync(path.join(root, "index.html"))) {
    throw new Error("The web app is not built. Run `npm run build`, or install without --ignore-scripts.");
  }
  const router = Router();
  router.use(
    "/assets",
    precompressed(path.join(root, "assets"), {
      enableBrotli: true,
      orderPreference: ["br"],
      index: false,
      serveStatic: { immutable: true, maxAge: "1y" },
    }),
    (_request, response) => void response.sendStatus(404),
  );
  router.get(`/${CODE_LIST}`, (_request, response) => {
    response.sendFile(CODE_LIST, { root, headers: { "Cache-Control": "no-cache" } });
  });
  router.get("/{*page}", (_request, response) => {
    response.sendFile("index.html", {
      root,
      headers: { "Cache-Control": "no-cache", "X-Robots-Tag": "noindex" },
    });
  });
  return router;
}
