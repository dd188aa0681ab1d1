import pg from "pg";
import type { Logger } from "pino";
import { DbOpenError, type Driver, type ScriptSql, TypeId } from "../driver.ts";
import { loggingFailures } from "../notifications.ts";
import { Listener } from "./listener.ts";

/** The driver for a PostgreSQL server. Broken connections are replaced on the next use. */
export async function openPostgres(databaseUrl: string, log: Logger): Promise<Driver> {
  const config = connectionConfig(databaseUrl);
  const pool = new pg.Pool(config);
  // An "error" event that nobody hears ends the process. The pool reports those of idle connections.
  // One that is in use fails its next query, so there the event has nothing to add.
  pool.on("error", ({ message }) => log.warn({ reason: message }, "Lost an idle database connection"));
  pool.on("connect", (client) => client.on("error", () => {}));

  try {
    await pool.query("SELECT 1");
  } catch (cause) {
    await pool.end();
    const { message, code } = cause as NodeJS.ErrnoException;
    // The URL is left out because it may hold a password.
    throw new DbOpenError(`Cannot use the PostgreSQL server named by DATABASE_URL: ${message || code}`, {
      cause,
    });
  }

  const listeners: Listener[] = [];
  let closing: Promise<void> | undefined;
  const close = async () => {
    await Promise.all([pool.end(), ...listeners.map((listener) => listener.close())]);
  };
  return {
    query: async (text, values) => (await pool.query(text, values)).rows,
    transaction: (work) => inTransaction(pool, work),
    // The pool drops a connection whose query failed, and with it any open transaction.
    script: async (text) => void (await pool.query(text)),
    async listen(channel, onNotify) {
      if (closing) throw new Error("The database is closed");
      const listener = new Listener(config, channel, loggingFailures(onNotify, log), log);
      listeners.push(listener);
      await listener.connect();
    },
    close: () => (closing ??= close()),
  };
}

function connectionConfig(connectionString: string): pg.ClientConfig {
  const types = new pg.TypeOverrides();
  types.setTypeParser(TypeId.date, String);
  types.setTypeParser(TypeId.interval, String);
  return {
    connectionString,
    types,
    connectionTimeoutMillis: 30_000,
    // A listener never writes, so only these probes tell it that the server has vanished.
    keepAlive: true,
    keepAliveInitialDelayMillis: 30_000,
  };
}

async function inTransaction<T>(pool: pg.Pool, work: (sql: ScriptSql) => Promise<T>): Promise<T> {
  const client = await pool.connect();
  let open = true;
  let broken = false;
  const run = async (text: string, values?: unknown[]) => {
    // By now the connection may be serving somebody else's transaction.
    if (!open) throw new Error("Transaction is closed");
    return client.query(text, values);
  };
  try {
    await client.query("BEGIN");
    const result = await work({
      query: async (text, values) => (await run(text, values)).rows,
      script: async (text) => void (await run(text)),
    });
    open = false;
    // If `work` swallowed an SQL error, COMMIT rolls back and reports no error of its own.
    const { command } = await client.query("COMMIT");
    if (command !== "COMMIT")
      throw new Error("The transaction was rolled back because a statement in it failed");
    return result;
  } catch (error) {
    open = false;
    await client.query("ROLLBACK").catch(() => {
      broken = true;
    });
    throw error;
  } finally {
    client.release(broken);
  }
}
