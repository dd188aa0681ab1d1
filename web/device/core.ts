import { wrap } from "comlink";
import { type Core, type CoreCall, connectCore } from "../../client/core.ts";
import { TacitError } from "../../client/errors.ts";

/** The core in a worker, which starts at the first call, so that a page with no cryptography loads none. */
export function coreInWorker(): Core {
  let call: CoreCall | undefined;

  function start(): CoreCall {
    const worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    const remote = wrap<CoreCall>(worker);
    const failed = new Promise<never>((_resolve, reject) => {
      worker.onerror = () => {
        call = undefined;
        reject(new TacitError("offline", "Tacit's core could not be downloaded"));
      };
    });
    return (name, args) => Promise.race([remote(name, args), failed]);
  }

  return connectCore((name, args) => {
    call ??= start();
    return call(name, args);
  });
}
