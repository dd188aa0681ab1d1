import type { Notice } from "#wasm/poll.js";
import { pollRoutes } from "../../server/api/polls.ts";
import { call } from "../http.ts";
import type { PollSession } from "./session.ts";

/** Resolves once the verified record holds the notice. */
export async function sendNotice(session: PollSession, statement: Notice, secret: string): Promise<void> {
  const notice = await session.device.core.signNotice(session.snapshot().verified, statement, secret);
  await call(session.link, pollRoutes.notice, { notice });
  await session.remember(({ notices }) => notices.push(notice));
  await session.sync();
}
