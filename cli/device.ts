import { readFileSync } from "node:fs";
import { mkdir, readFile, rm } from "node:fs/promises";
import path from "node:path";
import { lock } from "proper-lockfile";
import writeFileAtomic from "write-file-atomic";
import * as wasm from "#wasm/poll.js";
import * as vault from "#wasm/vault.js";
import { connectVault, type Vault } from "../client/account/vault.ts";
import { type Core, connectCore } from "../client/core.ts";
import type { Device } from "../client/device.ts";
import type { Store } from "../client/store.ts";

const readModule = (name: string): Buffer =>
  readFileSync(new URL(import.meta.resolve(`#wasm/${name}_bg.wasm`)));

export function loadCore(): Core {
  wasm.initSync({ module: readModule("poll") });
  return connectCore((name, args) => Reflect.apply(wasm[name], undefined, args));
}

/** Loads at the first call, which most commands never make. */
export function loadVault(): Vault {
  let isLoaded = false;
  return connectVault((name, args) => {
    if (!isLoaded) vault.initSync({ module: readModule("vault") });
    isLoaded = true;
    return Reflect.apply(vault[name], undefined, args);
  });
}

export function nodeDevice(home: string): Device {
  return { core: loadCore(), vault: loadVault(), store: fileStore(home) };
}

/** Outlasts the lock of a process that was killed. */
const LOCKING = { realpath: false, stale: 5000, retries: { retries: 200, minTimeout: 10, maxTimeout: 100 } };

/** A file for each key, which only its owner can read. */
function fileStore(home: string): Store {
  const fileOf = (key: string): string => path.join(home, `${key}.json`);

  async function get<T>(key: string): Promise<T | undefined> {
    try {
      return JSON.parse(await readFile(fileOf(key), "utf8"));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
      throw new Error(`${fileOf(key)} cannot be read: ${(error as Error).message}`);
    }
  }

  return {
    isDurable: async () => true,
    get,
    async update(key, change) {
      await mkdir(home, { recursive: true, mode: 0o700 });
      const unlock = await lock(fileOf(key), LOCKING);
      try {
        const value = change(await get(key));
        if (value === undefined) await rm(fileOf(key), { force: true });
        else await writeFileAtomic(fileOf(key), JSON.stringify(value), { mode: 0o600 });
      } finally {
        await unlock();
      }
    },
  };
}
