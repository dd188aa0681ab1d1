import type { Device } from "../../client/device.ts";
import { coreInWorker, vaultInWorker } from "./core.ts";
import { browserStore } from "./store.ts";

export const device: Device = { core: coreInWorker(), vault: vaultInWorker(), store: browserStore() };
