import type * as wasm from "#wasm/poll.js";
import { TacitError } from "./errors.ts";

type Wasm = Omit<typeof wasm, "default" | "initSync">;

/** The wasm core, wherever it runs. Its refusals become `TacitError`s. */
export type Core = {
  [Name in keyof Wasm]: (...args: Parameters<Wasm[Name]>) => Promise<ReturnType<Wasm[Name]>>;
};

export type CoreCall = (name: keyof Wasm, args: unknown[]) => unknown;

export function connectCore(call: CoreCall): Core {
  const method =
    (name: keyof Wasm) =>
    async (...args: unknown[]): Promise<unknown> => {
      try {
        return await call(name, args);
      } catch (thrown) {
        if (thrown instanceof Error) throw thrown;
        const { refusal, message } = thrown as wasm.Problem;
        throw new TacitError(refusal.code, message, "device", refusal);
      }
    };
  // With a `then`, awaiting the core itself would never end.
  return new Proxy({} as Core, {
    get: (_target, name: keyof Wasm | "then") => (name === "then" ? undefined : method(name)),
  });
}

export const nowInSeconds = (): number => Math.floor(Date.now() / 1000);
