import { execFile } from "node:child_process";
import { mkdir, mkdtemp, readdir, readFile, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { wasm } from "../scripts/stages/wasm.mjs";
import { web } from "../scripts/stages/web.mjs";
import { sha256 } from "../server/api/code.ts";
import { packageRoot } from "../server/paths.ts";
import { scratchFolder } from "../server/testing/databases.ts";
import { Shell } from "./support/command.ts";
import { BUDGET } from "./support/polls.ts";

const run = (cwd: string, program: string, ...args: string[]) =>
  promisify(execFile)(program, args, { cwd, maxBuffer: 2 ** 26 });

/** Installs into an empty project, below a hidden folder as under nvm or npx. */
async function install(source: string): Promise<Shell> {
  // Not a scratch folder, which may be where no program is allowed to run.
  const folder = await mkdtemp(join(tmpdir(), "tacit-install-"));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  const project = join(folder, ".hidden", "my project");
  await mkdir(project, { recursive: true });
  await run(project, "npm", "install", "--prefix", project, "--no-audit", "--no-fund", source);
  const command = join(project, "node_modules", ".bin", "tacit");
  expect((await run(project, command, "--version")).stdout).toMatch(/^\d+\.\d+\.\d+/);
  expect(await realpath(command)).not.toContain(packageRoot);
  return Shell.open(command);
}

async function expectPageAndPoll(shell: Shell): Promise<void> {
  const { url } = await shell.serve({ dataDir: join(shell.folder, "data") });
  const { organiser, seats } = await shell.json(
    "poll",
    "create",
    await shell.write("poll.json", BUDGET),
    "--server",
    url,
  );

  const page = await (await fetch(seats[0].link)).text();
  const assets = page.match(/\/assets\/[^"]+/g) ?? [];
  expect(assets).toContainEqual(expect.stringMatching(/\.js$/));
  for (const asset of assets) expect((await fetch(url + asset, { method: "HEAD" })).status, asset).toBe(200);

  for (const [seat, choice] of ["yes", "no", "yes"].entries())
    await shell.json("poll", "vote", seats[seat].link, choice);
  expect(await shell.json("poll", "close", organiser)).toEqual({
    state: "decided",
    turnout: 3,
    outcomes: ["passed"],
  });
  const record = await shell.write("record.json", await shell.json("poll", "export", organiser));
  expect(await shell.json("verify", record)).toMatchObject({ valid: true, outcomes: ["passed"] });
}

/** Of every wasm module with its bindings, and of the web app in every encoding. */
async function builtHashes(root: string): Promise<Record<string, string>> {
  const hashes = {};
  for (const folder of ["wasm/pkg", "dist/web", "dist/web/assets"]) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      const name = `${folder}/${entry.name}`;
      if (entry.isFile()) hashes[name] = await sha256(await readFile(join(root, name)));
    }
  }
  return hashes;
}

test("the tarball from `npm pack` serves the page and runs a poll", async () => {
  const folder = await scratchFolder();
  await run(packageRoot, "npm", "pack", "--pack-destination", folder);
  const [tarball = ""] = await readdir(folder);
  await expectPageAndPoll(await install(join(folder, tarball)));
});

test("the last commit, installed from a git URL, runs a poll and has the hashes of this build", async ({
  skip,
}) => {
  const shell = await install(`git+${pathToFileURL(packageRoot)}`);
  await expectPageAndPoll(shell);

  const { stdout: changes } = await run(
    packageRoot,
    "git",
    "status",
    "--porcelain",
    "--",
    ...web.inputs,
    ...wasm.inputs,
    "scripts",
  );
  skip(changes !== "", "it ran, but uncommitted changes leave no build of the last commit to compare with");
  const installed = await builtHashes(join(await realpath(shell.program), "../../.."));
  expect(Object.keys(installed)).toEqual(
    expect.arrayContaining(["wasm/pkg/poll_bg.wasm", "dist/web/code.json"]),
  );
  expect(installed).toEqual(await builtHashes(packageRoot));
});
