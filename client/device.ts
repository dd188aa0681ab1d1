import type { Vault } from "./account/vault.ts";
import type { Core } from "./core.ts";
import type { Store } from "./store.ts";

/** All that a flow needs from the browser or the command line. */
export interface Device {
  core: Core;
  vault: Vault;
  store: Store;
}
