import { readFileSync } from "node:fs";
import * as wasm from "#wasm/poll.js";

wasm.initSync({ module: readFileSync(new URL(import.meta.resolve("#wasm/poll_bg.wasm"))) });

export interface Call {
  name: keyof typeof wasm;
  args: unknown[];
}

export type Answer = { value: unknown } | { problem: wasm.Problem };

export default function answer({ name, args }: Call): Answer {
  try {
    return { value: Reflect.apply(wasm[name], undefined, args) };
  } catch (thrown) {
    if (thrown instanceof Error) throw thrown;
    return { problem: thrown as wasm.Problem };
  }
}
