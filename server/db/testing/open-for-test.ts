import { pino } from "pino";
import { onTestFinished } from "vitest";
import type { DatabaseLocation } from "../../testing/databases.ts";
import type { Driver } from "../driver.ts";
import { openDriver } from "../open.ts";

export const log = pino({ enabled: false });

/** Opens a database without migrating it, until the end of the current test. */
export async function openForTest(location: DatabaseLocation): Promise<Driver> {
  const driver = await openDriver({ ...location, log });
  onTestFinished(() => driver.close());
  return driver;
}
