import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface Exchange {
  path: string;
  body: string;
  response: ServerResponse;
  /** Passes the request to the real server, and gives its answer without passing that back. */
  forward(): Promise<{ status: number; json: Record<string, unknown> }>;
  reply(json: unknown, status?: number): void;
}

type Interceptor = (exchange: Exchange) => unknown;

export interface TestProxy {
  url: string;
  /** Every request so far. */
  seen: { path: string; body: string }[];
  /** Takes over the requests whose path ends so, until the returned function is called. */
  intercept(ending: string, interceptor: Interceptor): () => void;
}

export async function passOn({ forward, reply }: Exchange): Promise<void> {
  const { status, json } = await forward();
  reply(json, status);
}

/** Stands before `server` on loopback until the test ends. It is honest until told otherwise. */
export async function proxyFor(server: { url: string }): Promise<TestProxy> {
  const seen: TestProxy["seen"] = [];
  const interceptors = new Map<string, Interceptor>();
  const proxy = createServer(async (request, response) => {
    const [path = ""] = request.url?.split("?") ?? [];
    const body = await text(request);
    seen.push({ path, body });
    const interceptor = interceptors.get(path.slice(path.lastIndexOf("/"))) ?? passOn;
    await interceptor({
      path,
      body,
      response,
      async forward() {
        const answer = await fetch(server.url + request.url, {
          method: request.method,
          headers: { "Content-Type": "application/json" },
          body: body || undefined,
        });
        return { status: answer.status, json: await answer.json() };
      },
      reply: (json, status = 200) =>
        void response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(json)),
    });
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  onTestFinished(() => void proxy.close().closeAllConnections());
  return {
    url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`,
    seen,
    intercept(ending, interceptor) {
      interceptors.set(ending, interceptor);
      return () => void interceptors.delete(ending);
    },
  };
}

/** A promise with its `resolve`, to hold one party at a chosen point while another acts. */
export function gate(): { opened: Promise<void>; open: () => void } {
  let open = (): void => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { opened, open };
}
