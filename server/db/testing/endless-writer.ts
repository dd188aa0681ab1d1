// A program for tests to kill: it inserts rows for ever, and prints each number once it is committed.
import { pino } from "pino";
import { openDriver } from "../open.ts";

const db = await openDriver({ dataDir: process.argv.at(-1) ?? "", log: pino({ enabled: false }) });
await db.query("CREATE TABLE written (n integer)");
for (let n = 1; ; n++) {
  await db.query("INSERT INTO written VALUES ($1)", [n]);
  console.log(n);
}
