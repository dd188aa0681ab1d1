import { useQuery } from "@tanstack/react-query";
import type * as z from "zod/mini";
import { call } from "../../client/http.ts";
import { siteRoute } from "../../server/api/common.ts";

/** What this server offers, once that is known. */
export function useSite(): z.output<typeof siteRoute.output> | undefined {
  return useQuery({ queryKey: ["site"], queryFn: () => call({ server: location.origin }, siteRoute, {}) })
    .data;
}
