import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Member } from "../../client/account/member.ts";
import { type Group, groupRoutes } from "../../server/api/groups.ts";

export function useGroups(member: Member): UseQueryResult<Group[]> {
  return useQuery({
    queryKey: ["groups", member.id],
    queryFn: async () => (await member.call(groupRoutes.list, {})).groups,
  });
}
