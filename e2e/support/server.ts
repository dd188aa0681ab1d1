import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cp, rm } from "node:fs/promises";
import path from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { nodeDevice } from "../../cli/device.ts";
import { resultOf } from "../../cli/poll/result.ts";
import { createPoll, pollLinks } from "../../client/polls/organise.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { PollSession } from "../../client/polls/session.ts";
import { holdSeat, vote } from "../../client/polls/vote.ts";
import { SHORT_LIVED } from "../../server/testing/node-flags.ts";
import { temporaryFolder } from "../../server/testing/temporary-folder.ts";

const COMMAND = path.resolve(import.meta.dirname, "../../dist/cli/main.js");

export const MAJORITY = { kind: "motion", moreThan: "1/2", of: "cast" };

/** A real `tacit serve`, with a client outside the browser as a quick way to set the scene. */
export class Server {
  url = "";
  log = "";
  #process;

  private constructor(
    readonly folder,
    readonly env,
  ) {}

  static async start(env = {}) {
    const server = new Server(temporaryFolder("tacit-e2e-"), env);
    await cp(process.env.EMBEDDED_TEMPLATE, path.join(server.dataDir, "db"), { recursive: true });
    await server.resume();
    return server;
  }

  get dataDir() {
    return path.join(this.folder, "data");
  }

  get #home() {
    return path.join(this.folder, "home");
  }

  /** Starts the process, on the port that it had before if there was one. */
  async resume() {
    const port = this.url ? new URL(this.url).port : "0";
    this.#process = spawn(
      process.execPath,
      [...SHORT_LIVED, COMMAND, "serve", "--json", "--port", port, "--data", this.dataDir],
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
    const { stdout } = await promisify(execFile)(process.execPath, [
      COMMAND,
      ...args,
      "--json",
      "--home",
      this.#home,
    ]);
    return JSON.parse(stdout);
  }

  /** Returns the links, each seat's also under its name. */
  async createPoll(changes = {}) {
    const poll = {
      title: "Adopt the budget?",
      seats: ["Ana", "Bo", "Cy"],
      questions: [{ rule: MAJORITY }],
      ...changes,
    };
    const device = nodeDevice(this.#home);
    const organiser = await createPoll(device, this.url, readPollFile(poll).draft);
    const links = await pollLinks(await PollSession.open(device, organiser));
    return { ...links, ...Object.fromEntries(links.seats.map(({ name, link }) => [name, link])) };
  }

  async vote(link, ...choices) {
    const session = await PollSession.open(nodeDevice(this.#home), link);
    if (session.ownSeat === undefined) return this.tacit("poll", "vote", link, ...choices);
    return { receipt: await vote(await holdSeat(session, session.ownSeat), choices) };
  }

  async result(link) {
    const session = await PollSession.open(nodeDevice(this.#home), link);
    return resultOf(session.description.terms, session.snapshot().progress);
  }
}
