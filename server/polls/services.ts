import type { Db } from "../db/db.ts";
import type { Core } from "./core.ts";
import type { Wakeups } from "./wakeups.ts";

export interface PollServices {
  db: Db;
  core: Core;
  wakeups: Wakeups;
}
