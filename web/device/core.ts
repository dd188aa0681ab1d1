import { wrap } from "comlink";
import { connectVault, type Vault } from "../../client/account/vault.ts";
import { type Core, connectCore } from "../../client/core.ts";
import { TacitError } from "../../client/errors.ts";
import { spreadVerifying } from "../../client/polls/spread.ts";
import LEFT_OUT from "../../wasm/bindings/poll/left-out.json" with { type: "json" };

type Call = (name: string, args: unknown[]) => unknown;

/** Each holds a copy of the record, and a phone's further cores are its slow ones. */
const MOST_THREADS = 4;

/** A page starts with the lean build of the core, which has all that a voter needs, and keeps to the whole once it has it. */
export function coreInWorker(threads = Math.min(navigator.hardwareConcurrency, MOST_THREADS)): Core {
  let needsWhole = false;
  function newCore(): Core {
    const lean = inWorker(() => new Worker(new URL("./lean-worker.ts", import.meta.url), { type: "module" }));
    const whole = inWorker(() => new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    return connectCore((name, args) => {
      needsWhole ||= LEFT_OUT.includes(name);
      return (needsWhole ? whole : lean)(name, args);
    });
  }
  return spreadVerifying(newCore(), Array.from({ length: threads - 1 }, newCore));
}

export function vaultInWorker(): Vault {
  return connectVault(
    inWorker(() => new Worker(new URL("./vault-worker.ts", import.meta.url), { type: "module" })),
  );
}

/** The worker starts at the first call, so that a page loads no cryptography that it does not use. */
export function inWorker(newWorker: () => Worker): Call {
  let call: Call | undefined;

  function start(): Call {
    const worker = newWorker();
    const remote = wrap<Call>(worker);
    const failed = new Promise<never>((_resolve, reject) => {
      worker.onerror = () => {
        call = undefined;
        reject(new TacitError("offline", "Tacit's core could not be downloaded"));
      };
    });
    return (name, args) => Promise.race([remote(name, args), failed]);
  }

  return (name, args) => {
    call ??= start();
    return call(name, args);
  };
}
