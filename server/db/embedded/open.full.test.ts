import fs from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { embedded, scratchFolder } from "../../testing/databases.ts";
import { openForTest } from "../testing/open-for-test.ts";
import { MAINTENANCE_INTERVAL_MS } from "./open.ts";

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

test("a commit flushes the write-ahead log before it is acknowledged", async () => {
  const { dataDir } = await embedded.create();
  const db = await openForTest({ dataDir });
  await db.query("CREATE TABLE votes (n integer)");

  const flushed: number[] = [];
  const fsync = fs.fsyncSync;
  vi.spyOn(fs, "fsyncSync").mockImplementation((descriptor) => {
    fsync(descriptor);
    flushed.push(fs.fstatSync(descriptor).ino);
  });
  await db.query("INSERT INTO votes VALUES (1)");

  const [wal] = await db.query<{ file: string }>("SELECT pg_walfile_name(pg_current_wal_lsn()) AS file");
  expect(flushed).toContain(fs.statSync(join(dataDir, "db", "pg_wal", wal?.file ?? "")).ino);
});

test("a first start recovers from an interrupted one, and keeps the folder to its owner", async () => {
  const dataDir = await scratchFolder();
  fs.mkdirSync(join(dataDir, "db.new"));
  fs.writeFileSync(join(dataDir, "db.new", "PG_VERSION"), "half written");

  const db = await openForTest({ dataDir });
  expect(await db.query("SELECT 1 AS n")).toEqual([{ n: 1 }]);
  if (process.platform !== "win32") expect(fs.statSync(join(dataDir, "db")).mode & 0o777).toBe(0o700);
});

test.skipIf(process.platform === "win32")("a new data folder is its owner's alone", async () => {
  const dataDir = join(await scratchFolder(), "not", "yet", "there");
  await openForTest({ dataDir });
  expect(fs.statSync(dataDir).mode & 0o777).toBe(0o700);
});

test("a file in place of the data folder is explained", async () => {
  const dataDir = join(await scratchFolder(), "file");
  fs.writeFileSync(dataDir, "");
  await expect(openForTest({ dataDir })).rejects.toThrow(`Cannot use ${dataDir} as the data folder`);
});

test("the timer reclaims deleted rows and writes a checkpoint", async () => {
  vi.useFakeTimers({ toFake: ["setInterval", "clearInterval"] });
  const db = await openForTest(await embedded.create());
  await db.query("CREATE TABLE votes AS SELECT generate_series(1, 1000) AS n");
  await db.query("DELETE FROM votes");
  const [before] = await db.query<{ lsn: string }>("SELECT pg_current_wal_lsn() AS lsn");
  const state = () =>
    db.query(
      `SELECT pg_relation_size('votes') = 0 AS vacuumed, redo_lsn >= $1 AS checkpointed
       FROM pg_control_checkpoint()`,
      [before?.lsn],
    );

  expect(await state()).toEqual([{ vacuumed: false, checkpointed: false }]);
  vi.advanceTimersByTime(MAINTENANCE_INTERVAL_MS);
  expect(await state()).toEqual([{ vacuumed: true, checkpointed: true }]);
});
