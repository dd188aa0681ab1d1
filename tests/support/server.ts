import { afterAll, beforeAll, onTestFinished, vi } from "vitest";
import type { Db } from "../../server/db/db.ts";
import type { RunningServer } from "../../server/start.ts";
import type { TestDatabase } from "../../server/testing/databases.ts";
import { startTestServer } from "../../server/testing/server.ts";

/** One server for the enclosing suite. The object is filled in before the first test. */
export function serverForSuite(database: TestDatabase): RunningServer {
  const server = {} as RunningServer;
  beforeAll(async () => void Object.assign(server, await startTestServer(await database.create())));
  afterAll(() => server.stop?.());
  return server;
}

export async function serverForTest(...args: Parameters<typeof startTestServer>): Promise<RunningServer> {
  const server = await startTestServer(...args);
  onTestFinished(() => server.stop());
  return server;
}

/** A digest of every row of every table, so that a failed comparison stays readable. */
export async function everyRow(db: Db): Promise<string[]> {
  const tables = await db.query<{ name: string }>(
    "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' ORDER BY 1",
  );
  const selects = tables.map(({ name }) => `SELECT '${name} ' || md5(t::text) AS row FROM ${name} t`);
  const rows = await db.query<{ row: string }>(`${selects.join(" UNION ALL ")} ORDER BY 1`);
  return rows.map(({ row }) => row);
}

export async function pollRow(
  db: Db,
  id: string,
): Promise<{ state: string; server_secret: string | null } | undefined> {
  const rows = await db.query<{ state: string; server_secret: string | null }>(
    "SELECT state, server_secret FROM polls WHERE id = $1",
    [id],
  );
  return rows[0];
}

export async function queuedSeats(db: Db, id: string): Promise<number[]> {
  const rows = await db.query<{ seat: number }>("SELECT seat FROM turns WHERE poll_id = $1 ORDER BY ticket", [
    id,
  ]);
  return rows.map(({ seat }) => seat);
}

/** Saves a poll's rows. Restoring them makes a server that signs one history and then shows another. */
export async function backUp(db: Db, id: string): Promise<() => Promise<void>> {
  const tables = ["polls", "parts", "voters", "ballots"];
  const rowsOf = (table: string): string =>
    `(SELECT coalesce(json_agg(t), '[]') FROM ${table} t WHERE ${table === "polls" ? "id" : "poll_id"} = $1)::text AS ${table}`;
  const [saved] = await db.query<Record<string, string>>(`SELECT ${tables.map(rowsOf).join(", ")}`, [id]);
  return () =>
    db.transaction(async (sql) => {
      await sql.query("DELETE FROM polls WHERE id = $1", [id]);
      for (const table of tables) {
        await sql.query(
          `INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, $1::text::json)`,
          [saved?.[table]],
        );
      }
    });
}

export const HOUR = 3600;

export const inHours = (hours: number): string => new Date(Date.now() + hours * HOUR * 1000).toISOString();

/** Sets this process's clock ahead, for its clients and servers alike, until the test ends. */
export function skipHours(hours: number): void {
  const realNow = () => Math.floor(performance.timeOrigin + performance.now());
  const clock = vi.spyOn(Date, "now").mockImplementation(() => realNow() + hours * HOUR * 1000);
  onTestFinished(() => clock.mockRestore());
}
