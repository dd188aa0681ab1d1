import { pollRoutes } from "../../server/api/polls.ts";
import { TacitError } from "../errors.ts";
import { call } from "../http.ts";
import type { PollLink } from "./links.ts";

/** A counted poll's ballots in chunks, not yet checked. Each chunk downloads while the last is being used. */
export async function* ballotChunks(link: PollLink, from: number, until: number): AsyncGenerator<string[]> {
  function fetchFrom(position: number): Promise<{ ballots: string[] }> | undefined {
    if (position >= until) return undefined;
    const fetching = call(link, pollRoutes.ballots, { from: position, until });
    // Nobody waits for it if the chunk before it is refused.
    fetching.catch(() => {});
    return fetching;
  }

  for (let position = from, next = fetchFrom(position); next; ) {
    const { ballots } = await next;
    if (ballots.length === 0)
      throw new TacitError("bad-answer", "the server withholds ballots that it has listed");
    position += ballots.length;
    next = fetchFrom(position);
    yield ballots;
  }
}
