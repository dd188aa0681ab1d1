import type { SendMailOptions } from "nodemailer";
import { encodeWord } from "nodemailer/lib/mime-funcs";
import type { LetterContent } from "../api/email.ts";
import { isOneAddress } from "./address.ts";
import { asHtml, asText } from "./layout.ts";
import type { Letter } from "./mailer.ts";

const ENCODED_WORD_LENGTH = 52;

export function messageOf(from: string, { replyTo }: Letter, content: LetterContent): SendMailOptions {
  const { subject } = content;
  return {
    from,
    // Given a string, nodemailer would parse it as a list.
    to: { name: "", address: content.to },
    replyTo: replyTo && isOneAddress(replyTo) ? { name: "", address: replyTo } : undefined,
    // nodemailer lets through what looks like an encoded word, and mail programs would decode it.
    subject: subject.includes("=?") ? encodeWord(subject, "B", ENCODED_WORD_LENGTH) : subject,
    text: asText(content),
    html: asHtml(content),
    list: content.optOut && { unsubscribe: content.optOut.url },
    // These keep out-of-office replies, which would quote a secret link, from being sent.
    headers: { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" },
    xMailer: false,
  };
}
