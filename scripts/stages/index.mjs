import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDependencies } from "../dependencies.mjs";
import { fingerprint } from "../fingerprint.mjs";
import { Failure, isFile, progress, root } from "../shell.mjs";
import { node } from "./node.mjs";
import { wasm } from "./wasm.mjs";
import { web } from "./web.mjs";

/**
 * @typedef {object} Stage
 * @property {string} title Shown while it builds.
 * @property {string[]} needs Stages to bring up to date first.
 * @property {string[]} inputs Files and folders whose change makes it stale.
 * @property {RegExp} ignored Paths among the inputs that do not matter.
 * @property {string[]} outputs Folders it writes.
 * @property {() => void} build
 */

/** @type {Map<string, Stage>} */
const stages = new Map(Object.entries({ wasm, node, web }));
const stamps = join(root, "node_modules", ".cache", "tacit");

/**
 * Installs and builds whatever is missing or stale.
 * @param {string[]} [names] The stages wanted; all of them if empty.
 */
export function build(names = []) {
  const wanted = new Set((names.length > 0 ? names : [...stages.keys()]).flatMap(withNeeds));
  ensureDependencies();
  for (const name of wanted) refresh(name);
}

/**
 * @param {string} name
 * @returns {string[]}
 */
function withNeeds(name) {
  return [...stageNamed(name).needs.flatMap(withNeeds), name];
}

/** @param {string} name */
function stageNamed(name) {
  const stage = stages.get(name);
  if (!stage)
    throw new Failure(`There is no build stage "${name}". Choose from: ${[...stages.keys()].join(", ")}.`);
  return stage;
}

/** @param {string} name */
function refresh(name) {
  const stage = stageNamed(name);
  const stamp = join(stamps, `${name}.stamp`);
  // Taken before building, so that an edit made meanwhile leaves the stage stale.
  const inputs = fingerprint(root, [...stage.inputs, `scripts/stages/${name}.mjs`], stage.ignored);
  const state = () => `${inputs} ${fingerprint(root, stage.outputs)}`;
  if (isFile(stamp) && readFileSync(stamp, "utf8") === state()) return;

  progress(stage.title);
  stage.build();
  mkdirSync(stamps, { recursive: true });
  writeFileSync(stamp, state());
}
