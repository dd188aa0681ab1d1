import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const COMMAND = path.resolve(import.meta.dirname, "../../dist/cli/main.js");

export const MAJORITY = { kind: "motion", moreThan: "1/2", of: "cast" };

/** A real `tacit serve`, with the command line as a quick way to set the scene. */
export class Server {
  url = "";
  log = "";
  #process;

  private constructor(
    readonly folder,
    readonly env,
  ) {}

  static async start(env = {}) {
    const server = new Server(await mkdtemp(path.join(tmpdir(), "tacit-e2e-")), env);
    await server.resume();
    return server;
  }

  get dataDir() {
    return path.join(this.folder, "data");
  }

  /** Starts the process, on the port that it had before if there was one. */
  async resume() {
    const port = this.url ? new URL(this.url).port : "0";
    this.#process = spawn(
      process.execPath,
      [COMMAND, "serve", "--json", "--port", port, "--data", this.dataDir],
      {
        env: { PATH: process.env.PATH, ...this.env },
      },
    );
    this.#process.stderr.on("data", (text) => {
      this.log += text;
    });
    for await (const line of createInterface(this.#process.stdout)) {
      this.url = JSON.parse(line).url;
      return;
    }
    throw new Error(`The server did not start: ${this.log}`);
  }

  async pause() {
    if (this.#process.exitCode !== null) return;
    this.#process.kill();
    await once(this.#process, "exit");
  }

  async stop() {
    await this.pause();
    await rm(this.folder, { recursive: true, force: true });
  }

  async tacit(...args) {
    const home = path.join(this.folder, "home");
    const { stdout } = await promisify(execFile)(process.execPath, [
      COMMAND,
      ...args,
      "--json",
      "--home",
      home,
    ]);
    return JSON.parse(stdout);
  }

  /** Returns the links, each seat's also under its name. */
  async createPoll(changes = {}) {
    const file = path.join(this.folder, "poll.json");
    const poll = {
      title: "Adopt the budget?",
      seats: ["Ana", "Bo", "Cy"],
      questions: [{ rule: MAJORITY }],
      ...changes,
    };
    await writeFile(file, JSON.stringify(poll));
    const links = await this.tacit("poll", "create", file, "--server", this.url);
    return { ...links, ...Object.fromEntries(links.seats.map(({ name, link }) => [name, link])) };
  }

  vote(link, ...choices) {
    return this.tacit("poll", "vote", link, ...choices);
  }

  result(link) {
    return this.tacit("poll", "result", link);
  }
}
