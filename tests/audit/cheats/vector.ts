import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { PollRecord } from "#wasm/poll.js";
import { packageRoot } from "../../../server/paths.ts";
import type { Dice } from "../forge/dice.ts";

export const VECTORS = join(packageRoot, "tests/vectors");

/** A sample is given by its path from the root of the repository. */
export interface Made {
  record: PollRecord | string;
  receipt?: string;
}

/** By what each one is: the code of the core's refusal, or `valid`, and how to make it. */
export type Recipes = Record<string, [code: string, make: (dice: Dice) => Made]>;

export interface Vector extends Made {
  what: string;
  valid: boolean;
  code?: string;
}

export const readSample = (path: string) => JSON.parse(readFileSync(join(packageRoot, path), "utf8"));
