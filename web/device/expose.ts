import { expose } from "comlink";

/** Thrown in the shape of the core's own refusals, which survives the trip to the page. */
const problem = (code: string, message: string): unknown => ({ refusal: { code }, message });

/** In a worker: answers the page's calls to a wasm module, which is downloaded at the first. */
export function exposeModule(
  wasm: { default: (from: { module_or_path: URL } | undefined) => Promise<unknown> },
  otherBuild?: URL,
): void {
  let loading: Promise<unknown> | undefined;
  expose(async (name: string, args: unknown[]): Promise<unknown> => {
    if (typeof WebAssembly === "undefined") throw problem("no-webassembly", "WebAssembly is turned off");
    loading ??= wasm.default(otherBuild && { module_or_path: otherBuild });
    await loading.catch((error: unknown) => {
      loading = undefined;
      throw error instanceof WebAssembly.CompileError
        ? problem("no-webassembly", "this browser cannot run Tacit's WebAssembly")
        : problem("offline", "Tacit's core could not be downloaded");
    });
    return Reflect.apply(Reflect.get(wasm, name), undefined, args);
  });
}
