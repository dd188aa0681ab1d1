import { EventEmitter, once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime from "postal-mime";
import { SMTPServer } from "smtp-server";

const PATIENCE_MS = 60_000;

export interface Message {
  /** Whom the envelope names. Several would be joined with commas. */
  to: string;
  subject: string;
  text: string;
  html: string;
  /** By lower-case name, and not decoded. */
  headers: Record<string, string>;
  /** Where the button leads, or "" if there is none. */
  link: string;
}

export interface Smtp {
  url: string;
  /** Everything received, in order, including what `next` has given out. */
  messages: Message[];
  /** Waits for a message to this address that it has not given out before. */
  next(to: string, subject?: RegExp | string): Promise<Message>;
  /** Answers this recipient with an SMTP error, such as 450 or 550, until `accept`. */
  refuse(address: string, code: number): void;
  accept(address: string): void;
  /** Refuses connections, until `resume` listens on the same port again. */
  stop(): Promise<void>;
  resume(): Promise<void>;
}

export interface SmtpOptions {
  /** Runs between taking a message and confirming it. If it throws, the message is refused. */
  beforeConfirming?(message: Message): Promise<void>;
}

/** A real mail server on a free loopback port. */
export async function startSmtp({ beforeConfirming }: SmtpOptions = {}): Promise<Smtp> {
  const messages: Message[] = [];
  const givenOut = new Set<Message>();
  const refusals = new Map<string, number>();
  const arrivals = new EventEmitter().setMaxListeners(0);
  let server: SMTPServer | undefined;
  let port = 0;

  async function receive(to: string, raw: Buffer): Promise<void> {
    const message = await parseMessage(to, raw);
    messages.push(message);
    arrivals.emit("message");
    await beforeConfirming?.(message);
  }

  async function resume(): Promise<void> {
    if (server) return;
    server = new SMTPServer({
      disabledCommands: ["AUTH", "STARTTLS"],
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo({ address }, _session, done) {
        const responseCode = refusals.get(address.toLowerCase());
        done(responseCode ? Object.assign(new Error("Mailbox unavailable"), { responseCode }) : undefined);
      },
      onData(stream, { envelope }, done) {
        const to = envelope.rcptTo.map(({ address }) => address).join(",");
        buffer(stream)
          .then((raw) => receive(to, raw))
          .then(() => done(), done);
      },
    });
    // A client that is killed resets its connection.
    server.on("error", () => {});
    const listening = server.listen(port, "127.0.0.1");
    await once(listening, "listening");
    port = (listening.address() as AddressInfo).port;
  }

  async function next(to: string, subject: RegExp | string = ""): Promise<Message> {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const isTheirs = (message: Message): boolean => message.to.toLowerCase() === to.toLowerCase();
    const fits = ({ subject: given }: Message): boolean =>
      typeof subject === "string" ? given.includes(subject) : given.search(subject) >= 0;
    for (;;) {
      const found = messages.find((message) => !givenOut.has(message) && isTheirs(message) && fits(message));
      if (found) {
        givenOut.add(found);
        return found;
      }
      await once(arrivals, "message", { signal }).catch(() => {
        const subjects = messages.filter(isTheirs).map((message) => message.subject);
        throw new Error(`No new email ${subject} reached ${to}, who has: ${JSON.stringify(subjects)}`);
      });
    }
  }

  await resume();
  return {
    url: `smtp://127.0.0.1:${port}`,
    messages,
    next,
    refuse: (address, code) => void refusals.set(address.toLowerCase(), code),
    accept: (address) => void refusals.delete(address.toLowerCase()),
    async stop() {
      const stopping = server;
      server = undefined;
      if (stopping) await new Promise<void>((closed) => stopping.close(closed));
    },
    resume,
  };
}

export async function parseMessage(to: string, raw: Buffer): Promise<Message> {
  const { subject = "", text = "", html = "", headers } = await PostalMime.parse(raw);
  const links = [...html.matchAll(/<a href="([^"]*)"/g)].map(([, url = ""]) => url.replaceAll("&amp;", "&"));
  return {
    to,
    subject,
    text,
    html,
    headers: Object.fromEntries(headers.map(({ key, value }) => [key, value])),
    link: links.find((url) => !url.includes("/opt-out#")) ?? "",
  };
}
