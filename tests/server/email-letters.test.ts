import { describe, expect, test } from "vitest";
import type { Letter } from "../../server/email/mailer.ts";
import { dbForSuite, officeForTest, smtpForTest } from "../../server/email/testing/fixtures.ts";
import { letterTo, SECRET_LINK } from "../../server/email/testing/post-office.ts";
import { databases } from "../../server/testing/databases.ts";

const ANN = "ann@example.org";

describe.each(databases)("on $name", (database) => {
  const db = dbForSuite(database);

  async function send(changes: Partial<Letter>) {
    const smtp = await smtpForTest();
    const office = await officeForTest(db, { smtpUrl: smtp.url });
    office.compose = async (to) => letterTo(to, changes);
    await office.queue(db, [ANN]);
    await expect.poll(() => office.reportsFor(ANN)).toEqual([{ status: "sent" }]);
    return smtp.next(changes.to ?? ANN);
  }

  test("a letter is text and HTML with one link, marked as automatic", async () => {
    const { text, html, headers } = await send({ notes: ["Keep this link."], replyTo: "ana@example.org" });
    expect(text.trim()).toBe(
      `Ana asks a confidential question.\n\nOpen the poll:\n${SECRET_LINK}\n\nKeep this link.`,
    );
    expect(html).toMatch(/confidential question.*Open the poll.*Keep this link/s);
    expect(html.match(/https?:/g)).toHaveLength(1);
    expect(html).not.toMatch(/<img|<script|<link|url\(/);
    expect(headers).toMatchObject({
      from: "Tacit <tacit@example.org>",
      to: ANN,
      "reply-to": "ana@example.org",
      "auto-submitted": "auto-generated",
    });
    expect(headers).not.toHaveProperty("list-unsubscribe");
  });

  test.each([
    "Ra\u00fal, Rau\u0301l, Никита, שרה כהן, 👩‍👩‍👧 🗳️",
    "🗳️ Никита ".repeat(40).trim(),
    "=?UTF-8?B?U29tZXRoaW5nIGVsc2U=?=",
    "Никита =?UTF-8?Q?Something_else?= ".repeat(4).trim(),
  ])("a subject and a paragraph arrive as written: sample %#", async (words) => {
    const { subject, text, html } = await send({ subject: words, paragraphs: [words] });
    expect(subject).toBe(words);
    expect(text).toContain(words);
    expect(html).toContain(`>${words}</p>`);
  });

  test("markup stays text", async () => {
    const markup = '</title><a href="https://example.net">&amp;</a>';
    const action = { label: markup, url: SECRET_LINK };
    const { html, text, link } = await send({
      subject: markup,
      paragraphs: [markup],
      notes: [markup],
      action,
    });
    const escaped = "&lt;/title&gt;&lt;a href=&quot;https://example.net&quot;&gt;&amp;amp;&lt;/a&gt;";
    expect(html.split(escaped)).toHaveLength(5);
    expect(link).toBe(SECRET_LINK);
    expect(text).toContain(markup);
  });

  test("line breaks add no header or recipient, and do not end the message", async () => {
    const { to, subject, headers, text } = await send({
      subject: "Vote\r\nBcc: eve@example.org\0\u2028now",
      replyTo: "ana@example.org\r\nCc: eve@example.org",
      paragraphs: ["one\r\n.\r\ntwo"],
    });
    expect([to, subject]).toEqual([ANN, "Vote Bcc: eve@example.org now"]);
    expect(Object.keys(headers).filter((name) => /^(b?cc|reply-to)$/.test(name))).toEqual([]);
    expect(text).toContain("one\n.\ntwo");
  });

  test.each(["o'neil+polls@mail.example.org", "никита@example.org"])("%s is an address", async (to) => {
    expect((await send({ to })).to).toBe(to);
  });

  test("anything but one bare address fails, and nothing is sent", async () => {
    const smtp = await smtpForTest();
    const office = await officeForTest(db, { smtpUrl: smtp.url });
    const bad = [
      "",
      "ann",
      "ann@example.org,eve@example.org",
      "ann@example.org eve@example.org",
      "ann@example.org\r\nBcc: eve@example.org",
      "ann@example.org\n",
      "Ann <eve@example.org>",
      "all:eve@example.org;",
      '"eve@example.net"@example.org',
      "=?utf-8?q?eve=40example.net?=@example.org",
      `${"a".repeat(250)}@example.org`,
    ];
    await office.queue(db, bad);
    const failed = { status: "failed", reason: "this is not a valid email address", mayHaveArrived: false };
    await expect.poll(() => bad.map(office.reportsFor)).toEqual(bad.map(() => [failed]));
    expect(smtp.messages).toEqual([]);
  });
});
