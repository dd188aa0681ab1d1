import { type UseQueryResult, useQuery } from "@tanstack/react-query";
import type { Member } from "../../client/account/member.ts";
import type { Pin } from "../../client/account/pins.ts";

export function usePins(member: Member): UseQueryResult<Pin[]> {
  return useQuery({
    queryKey: ["pins", member.identity],
    queryFn: async () => (await member.readData()).pins,
  });
}
