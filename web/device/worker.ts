import { expose } from "comlink";
import * as wasm from "#wasm/poll.js";
import type { CoreCall } from "../../client/core.ts";

let loading: Promise<unknown> | undefined;

/** Thrown in the shape of the core's own refusals, which survives the trip to the page. */
const problem = (code: string, message: string): unknown => ({ refusal: { code }, message });

const call: CoreCall = async (name, args) => {
  if (typeof WebAssembly === "undefined") throw problem("no-webassembly", "WebAssembly is turned off");
  loading ??= wasm.default();
  await loading.catch((error: unknown) => {
    loading = undefined;
    throw error instanceof WebAssembly.CompileError
      ? problem("no-webassembly", "this browser cannot run Tacit's WebAssembly")
      : problem("offline", "Tacit's core could not be downloaded");
  });
  return Reflect.apply(wasm[name], undefined, args);
};

expose(call);
