import { createHmac, randomBytes } from "node:crypto";
import type { Sql } from "./db/db.ts";

/** What sets this installation apart from others. All servers on one database agree on it. */
export interface Site {
  /** Where links in emails lead. It never comes from a request, which anyone could forge. */
  address(): string;
  /** A value that only this installation can work out, the same for the same label and text. */
  derive(label: string, text: string): Buffer;
}

export async function openSite(sql: Sql, address: () => string): Promise<Site> {
  await sql.query("INSERT INTO site (secret) VALUES ($1) ON CONFLICT DO NOTHING", [randomBytes(32)]);
  const [row] = await sql.query<{ secret: Buffer }>("SELECT secret FROM site");
  if (!row) throw new Error("the site's secret was not stored");
  return {
    address,
    derive: (label, text) => createHmac("sha256", row.secret).update(`${label}\0${text}`).digest(),
  };
}
