import { createHash } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, inject, onTestFinished, test } from "vitest";
import { codeList, listCode } from "../../server/api/code.ts";
import { webRoot } from "../../server/paths.ts";
import { anyDatabase } from "../../server/testing/databases.ts";
import { Shell } from "../support/command.ts";
import { serverForSuite } from "../support/server.ts";

const list = codeList.parse(JSON.parse(readFileSync(join(webRoot, "code.json"), "utf8")));
const asset = (pattern) => `/${list.files.find(({ name }) => pattern.test(name)).name}`;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const ALL = ["br", "gzip", "identity"];

test("the build lists every file that it serves, under the hash of what sha256sum would print", () => {
  const assets = readdirSync(join(webRoot, "assets")).filter((name) => !/\.(br|gz)$/.test(name));
  const names = [...assets.map((name) => `assets/${name}`), "index.html"].sort();
  const files = names.map((name) => ({ name, sha256: sha256(readFileSync(join(webRoot, name))) }));
  const hash = sha256(files.map((file) => `${file.sha256}  ${file.name}\n`).join(""));
  expect(list).toEqual({ version: 1, hash, files });
});

test("the first version of the list still opens, and hashes as it did", async () => {
  const sample = codeList.parse(
    JSON.parse(readFileSync(new URL("samples/code-v1.json", import.meta.url), "utf8")),
  );
  expect(await listCode(sample.files.toReversed())).toEqual(sample);
});

describe.runIf(inject("isFullRun"))("tacit verify-site", () => {
  const server = serverForSuite(anyDatabase);

  /** Stands before the real server. `alter` may change an answer, or write its own. */
  async function proxy(alter) {
    const site = createServer(async (request, response) => {
      const [real] = await once(
        forward(server.url + request.url, { headers: request.headers }).end(),
        "response",
      );
      const { "content-length": _length, ...headers } = real.headers;
      const answer = { status: real.statusCode, headers, body: await buffer(real) };
      alter({ path: request.url, encoding: request.headers["accept-encoding"], answer, response });
      if (!response.headersSent) response.writeHead(answer.status, answer.headers).end(answer.body);
    }).listen(0, "127.0.0.1");
    await once(site, "listening");
    onTestFinished(() => void site.close().closeAllConnections());
    return { site, url: `http://127.0.0.1:${site.address().port}` };
  }

  const verify = async (...args) => (await Shell.open()).run("verify-site", ...args);

  async function differencesWith(alter) {
    const { status, stdout } = await verify((await proxy(alter)).url, "--json");
    const { matches, differences } = JSON.parse(stdout);
    expect({ status, matches }).toEqual({ status: 1, matches: false });
    return differences;
  }

  test("accepts the real server, and says what that does not prove", async () => {
    const { status, stdout } = await verify(server.url);
    expect(stdout).toContain(`${server.url} served this build.`);
    expect(stdout).toContain(list.hash);
    expect(stdout).toContain("can answer another visitor");
    expect(status).toBe(0);
  });

  test("names a file with one bit changed in one encoding", async () => {
    const core = asset(/poll_bg.*wasm$/);
    const differences = await differencesWith(({ path, encoding, answer }) => {
      if (path !== core || encoding !== "gzip") return;
      const bytes = gunzipSync(answer.body);
      bytes[bytes.length - 1] ^= 1;
      answer.body = gzipSync(bytes);
    });
    expect(differences).toEqual([{ path: core, encodings: ["gzip"], problem: "the content differs" }]);
  });

  test("asks for a link's own page without its secret, and for files that the site's list leaves out", async () => {
    const script = asset(/index.*js$/);
    const seen = [];
    const { url } = await proxy(({ path, answer }) => {
      seen.push(path);
      if (path === "/code.json") answer.body = JSON.stringify({ ...list, files: list.files.slice(-1) });
      if (path !== script && path !== "/poll/mine") return;
      delete answer.headers["content-encoding"];
      answer.body = "steal()";
    });
    const { status, stdout } = await verify(`${url}/poll/mine#secret`);
    expect(stdout.split("\n").filter((line) => line.startsWith("  "))).toEqual(
      [script, "/code.json", "/poll/mine"].map(
        (path) => `  ${path} (br, gzip, identity): the content differs`,
      ),
    );
    expect(seen.join()).not.toContain("secret");
    expect(status).toBe(1);
  });

  test("notices headers that change what the same bytes do", async () => {
    const worker = asset(/\/worker.*js$/);
    const differences = await differencesWith(({ path, answer: { headers } }) => {
      if (path === worker) delete headers["content-security-policy"];
      if (path === "/") headers["content-security-policy"] = "default-src *";
      if (path === "/about") headers["content-type"] = "text/html; charset=utf-16";
      if (path === "/new") headers["content-encoding"] = "other";
      if (path.startsWith("/meeting/")) headers.refresh = "0; url=/other";
    });
    expect(differences.map(({ path, problem }) => [path, problem])).toEqual([
      ["/", "the header Content-Security-Policy is “default-src *”"],
      ["/about", "the header Content-Type is “text/html; charset=utf-16”"],
      [worker, "the header Content-Security-Policy is missing"],
      [expect.stringMatching(/^\/meeting\/\w{26}$/), "the header Refresh is “0; url=/other”"],
      ["/new", "the header Content-Encoding is “other”"],
    ]);
  });

  test("follows no redirect, and survives answers that are missing, short, broken or endless", async () => {
    const differences = await differencesWith(({ path, answer, response }) => {
      if (path === "/") Object.assign(answer, { status: 302, headers: { location: "/index.html" } });
      if (path === "/about") answer.status = 404;
      if (path === "/account") answer.body = answer.body.subarray(0, -1);
      if (path === "/new")
        response.writeHead(200, answer.headers).write(answer.body, () => response.destroy());
      if (path !== "/verify") return;
      const pour = () => response.write(Buffer.alloc(2 ** 20));
      response.writeHead(200, answer.headers).on("drain", pour).write(answer.body, pour);
    });
    expect(differences).toEqual([
      { path: "/", encodings: ALL, problem: "redirects to /index.html" },
      { path: "/about", encodings: ALL, problem: "answered with status 404" },
      { path: "/account", encodings: ALL, problem: "the content differs" },
      { path: "/new", encodings: ALL, problem: "the content is cut short or cannot be decoded" },
      { path: "/verify", encodings: ALL, problem: "the content differs" },
    ]);
  });

  test("says why it cannot use an address", async () => {
    const { site, url } = await proxy(() => {});
    site.on("connection", (socket) => socket.destroy());
    expect(await verify(url)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("could not be fetched"),
    });
    expect(await verify("not an address")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("must be an address"),
    });
  });
});
