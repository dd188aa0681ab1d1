import type { MeetingLink as CoreLink } from "#wasm/poll.js";
import type { Core } from "../core.ts";
import { TacitError } from "../errors.ts";
import { fragmentOf } from "../polls/links.ts";

export interface MeetingLink extends CoreLink {
  server: string;
  /** The link without its server, in its clean form. It holds any secret. */
  path: string;
}

export const meetingPath = (meeting: string, fragment: string, view?: "screen" | "minutes"): string =>
  `/meeting/${meeting}${view ? `/${view}` : ""}#${fragment}`;

export async function readMeetingLink(core: Core, text: string): Promise<MeetingLink> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  const meeting = url?.pathname.match(/^\/meeting\/([^/]*)(?:\/screen|\/minutes|\/slips)?\/?$/)?.[1];
  if (!url?.protocol.match(/^https?:$/) || meeting === undefined) {
    throw new TacitError("wrong-link", "this is not a link to a Tacit meeting");
  }
  const fragment = fragmentOf(url);
  const link = await core.readMeetingLink(meeting, fragment);
  return { ...link, server: url.origin, path: meetingPath(meeting, fragment) };
}

export function chairSecret({ access }: MeetingLink): string {
  if (access.kind !== "chair") throw new TacitError("not-chair", "this takes the chair's link");
  return access.secret;
}
