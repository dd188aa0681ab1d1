import type { Device } from "../../client/device.ts";
import { coreInWorker } from "./core.ts";
import { browserStore } from "./store.ts";

export const device: Device = { core: coreInWorker(), store: browserStore() };
