import { describe, expect, test } from "vitest";
import { dbForSuite, officeForTest } from "../../server/email/testing/fixtures.ts";
import { databases } from "../../server/testing/databases.ts";

describe.each(databases)("on $name", (database) => {
  const db = dbForSuite(database);
  const open = async () => (await officeForTest(db, { mailsPerDay: 10 })).mailer;
  const passHours = (hours: number) =>
    db.query("UPDATE mail_spending SET spent_at = spent_at - $1 * interval '1 hour'", [hours]);

  test("a refusal gives the limit and what is left, and spends nothing", async () => {
    const mailer = await open();
    await mailer.spendAllowance(db, "ann", 7);
    await expect(mailer.spendAllowance(db, "ann", 4)).rejects.toMatchObject({
      status: 429,
      code: "mail-limit",
      message:
        "this needs 4 emails, but an account may send 10 emails in 24 hours and yours has 3 left; the server's operator sets that limit, as MAILS_PER_DAY",
    });
    await mailer.spendAllowance(db, "ann", 3);
    await mailer.spendAllowance(db, "ann", 0);
    await mailer.spendAllowance(db, "bob", 10);
    await expect(mailer.spendAllowance(db, "ann", 1)).rejects.toThrow("has 0 left");
  });

  test("a rollback gives the emails back", async () => {
    const mailer = await open();
    const undone = db.transaction(async (sql) => {
      await mailer.spendAllowance(sql, "ann", 10);
      throw new Error("refused");
    });
    await expect(undone).rejects.toThrow("refused");
    await expect(mailer.spendAllowance(db, "ann", 11)).rejects.toThrow("has 10 left");
  });

  test("the day rolls, and old rows are removed", async () => {
    const mailer = await open();
    await mailer.spendAllowance(db, "ann", 6);
    await passHours(23);
    await mailer.spendAllowance(db, "ann", 4);
    await expect(mailer.spendAllowance(db, "ann", 7)).rejects.toThrow("has 0 left");
    await passHours(2);
    await expect(mailer.spendAllowance(db, "ann", 7)).rejects.toThrow("has 6 left");
    await open();
    await expect.poll(() => db.query("SELECT emails FROM mail_spending")).toEqual([{ emails: 4 }]);
  });

  test("simultaneous requests cannot overspend, in a transaction or out of one", async () => {
    const mailer = await open();
    const outcomes = await Promise.allSettled(
      Array.from({ length: 30 }, (_, n) =>
        n % 2
          ? mailer.spendAllowance(db, "ann", 3)
          : db.transaction((sql) => mailer.spendAllowance(sql, "ann", 3)),
      ),
    );
    expect(outcomes.filter(({ status }) => status === "fulfilled")).toHaveLength(3);
    await expect(mailer.spendAllowance(db, "ann", 2)).rejects.toThrow("has 1 left");
  });
});
