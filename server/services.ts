import type { Logger } from "pino";
import type { Db } from "./db/db.ts";
import type { Mailer } from "./email/mailer.ts";
import type { Core } from "./polls/core.ts";
import type { Settings } from "./settings.ts";
import type { Site } from "./site.ts";

/** What every feature of the server is built on. */
export interface Services {
  settings: Settings;
  log: Logger;
  db: Db;
  core: Core;
  site: Site;
  mailer: Mailer;
}
