import type * as wasm from "#wasm/vault.js";
import { type CoreCall, connectCore } from "../core.ts";

type Wasm = Omit<typeof wasm, "default" | "initSync">;

/** The wasm vault, wherever it runs. Its refusals become `TacitError`s. */
export type Vault = {
  [Name in keyof Wasm]: (...args: Parameters<Wasm[Name]>) => Promise<ReturnType<Wasm[Name]>>;
};

export type VaultCall = (name: keyof Wasm, args: unknown[]) => unknown;

/** The two modules differ only in the names of their functions. */
export const connectVault = connectCore as (call: CoreCall | VaultCall) => unknown as (
  call: VaultCall,
) => Vault;
