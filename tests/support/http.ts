import { routeUrl } from "../../client/http.ts";
import type { Route } from "../../server/api/common.ts";

export interface Answer {
  status: number;
  code?: string;
  message?: string;
  receipt?: string;
  ahead?: number;
}

/** Sends what no client would. A string goes as it is, and anything else as JSON. */
export async function send(
  at: { server: string; poll?: string },
  route: Route,
  body: unknown,
  init: RequestInit = {},
): Promise<Answer> {
  const response = await fetch(routeUrl(at.server, route.path, at.poll), {
    method: route.method.toUpperCase(),
    body: typeof body === "string" ? body : JSON.stringify(body),
    ...init,
    headers: { "Content-Type": "application/json", ...init.headers },
  });
  const { error, ...answer } = await response.json();
  return { status: response.status, ...answer, ...error };
}
