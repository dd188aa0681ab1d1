// Holds a lock from a thread of its own. The lock stays valid only while it is refreshed, and PGlite
// can keep the main thread busy for seconds, which would look like a crash to another process.
import { parentPort, workerData } from "node:worker_threads";
import lockfile from "proper-lockfile";

const release = await lockfile.lock(workerData, {
  realpath: false,
  update: 1_000,
  stale: 4_000,
  // Long enough to see the lock of a killed process go stale.
  retries: { retries: 24, factor: 1, minTimeout: 250 },
});
parentPort?.once("message", () => release());
parentPort?.postMessage("locked");
