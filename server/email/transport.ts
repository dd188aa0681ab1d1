import type { SendMailOptions } from "nodemailer";
import type { LetterContent } from "../api/email.ts";
import type { Delivery } from "./mailer.ts";

export interface Outgoing {
  message: SendMailOptions;
  content: LetterContent;
  tag?: string;
}

/** Where letters go: to a mail server, or into the outbox folder. */
export interface Transport {
  /** A failure that is worth another attempt is `retrying`. Aborting `signal` ends any wait. */
  send(outgoing: Outgoing, signal: AbortSignal): Promise<Delivery>;
  close?(): void;
}
