import { keepPreviousData, type UseQueryResult, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import type { Member } from "../../../client/account/member.ts";
import { type Directory, lookUp } from "../../../client/members/directory.ts";
import { MAX_PEOPLE } from "../../../server/api/invitations.ts";

const TYPING_PAUSE_MS = 400;

/** Finds out who on a list has an account. While the list changes, the last answer stands in. */
export function useDirectory(
  member: Member | undefined,
  people: { name: string; email?: string }[],
): UseQueryResult<Directory | undefined> {
  // A longer list is refused for its length anyway.
  const addressed = useMemo(
    () => people.slice(0, MAX_PEOPLE).flatMap(({ name, email }) => (email ? [{ name, email }] : [])),
    [people],
  );
  // A key is hashed at every render, which is quicker for one string than for thousands of objects.
  const key = useMemo(() => JSON.stringify(addressed), [addressed]);
  return useQuery({
    queryKey: ["directory", member?.id, key],
    enabled: member !== undefined,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    async queryFn({ signal }) {
      await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      signal.throwIfAborted();
      return member && lookUp(member, addressed);
    },
  });
}
