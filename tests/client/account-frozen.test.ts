// The sample was saved by an earlier build. Its secrets guard nothing.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { currentMember } from "../../client/account/member.ts";
import { checkPins } from "../../client/account/pins.ts";
import { resetPassword } from "../../client/account/register.ts";
import { databases } from "../../server/testing/databases.ts";
import { startTestServer } from "../../server/testing/server.ts";
import { emailedLink, memberDevice, onAnotherDevice } from "../support/members.ts";
import { serverForTest } from "../support/server.ts";
import { startSmtp } from "../support/smtp.ts";

const text = readFileSync(new URL("samples/account-v1.json", import.meta.url), "utf8");
const { password, recoveryCode, keys, known, rows } = JSON.parse(text);

async function restore(location): Promise<void> {
  const { db, stop } = await startTestServer(location);
  try {
    await db.query("DELETE FROM site");
    const sessions = { ...rows.sessions, expires_at: "9999-01-01" };
    for (const [table, row] of Object.entries({ ...rows, sessions })) {
      const columns = Object.keys(row).join(", ");
      await db.query(
        `INSERT INTO ${table} (${columns}) SELECT ${columns} FROM json_populate_record(NULL::${table}, $1::text::json)`,
        [JSON.stringify(row)],
      );
    }
  } finally {
    await stop();
  }
}

test.each(databases)(
  "on $name, a saved account opens by its device, password and recovery code",
  async (database) => {
    const [location, smtp, device] = [await database.create(), await startSmtp(), memberDevice()];
    onTestFinished(() => smtp.stop());
    await restore(location);
    const { url } = await serverForTest(location, { SMTP_URL: smtp.url });
    for (const [key, value] of Object.entries(JSON.parse(text.replace("http://server.invalid", url)).store)) {
      await device.store.update(key, () => value);
    }

    const ana = await currentMember(device, url);
    expect(ana.keys).toEqual(keys);
    const inOldPoll = { ...known.before, email: undefined };
    expect((await checkPins(ana, [known.now, inOldPoll, known.before])).changed).toMatchObject([
      { person: known.before },
    ]);
    expect((await onAnotherDevice(ana, password)).keys).toEqual(keys);
    const link = await emailedLink(url, smtp, "reset", ana.email);
    expect((await resetPassword(memberDevice(), link, { recoveryCode, password })).member.keys).toEqual(keys);
  },
);
