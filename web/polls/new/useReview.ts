import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useDeferredValue, useMemo } from "react";
import type { Description, Draft } from "#wasm/poll.js";
import { nowInSeconds } from "../../../client/core.ts";
import { hasCode } from "../../../client/errors.ts";
import { device } from "../../device/index.ts";

export interface Review {
  description?: Description;
  refusal?: Error;
  /** Set if the poll is refused only because its totals are hidden. */
  ifCounted?: Description;
}

/** What the core says of a draft. While the draft changes, the last answer stands in. */
export function useReview(
  draft: Draft | undefined,
  countedDraft: () => Draft | undefined,
): Review | undefined {
  const reviewed = useDeferredValue(useMemo(() => JSON.stringify(draft), [draft]));
  const { data } = useQuery({
    queryKey: ["review", reviewed],
    queryFn: () => review(JSON.parse(reviewed), countedDraft),
    enabled: reviewed !== undefined,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
  });
  return draft && data;
}

async function review(draft: Draft, countedDraft?: () => Draft | undefined): Promise<Review> {
  try {
    return { description: await device.core.review(draft, nowInSeconds()) };
  } catch (error) {
    // These say nothing of the draft, and creating the poll reports them.
    if (!(error instanceof Error) || hasCode(error, "no-webassembly", "offline")) throw error;
    const isTooLargeToHide = !draft.counted && hasCode(error, "too-large", "too-many-to-hide", "seat-count");
    const counted = isTooLargeToHide ? countedDraft?.() : undefined;
    return { refusal: error, ifCounted: counted && (await review(counted)).description };
  }
}
