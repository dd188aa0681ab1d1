import type { Advanced, Parts, Verified } from "#wasm/poll.js";
import type { Core } from "../core.ts";

/** Some 3,000 points. With fewer, a thread costs more to start than it saves. */
const CHARACTERS_PER_THREAD = 130_000;

/** No step is this short, and a stub has no proof to share out. */
const STUB_CHARACTERS = 100;

/** `first`, except that it shares a long record's proofs with the `others`, which should be on other threads. */
export function spreadVerifying(first: Core, others: Core[]): Core {
  async function verify(verified: Verified, parts: Parts): Promise<Advanced> {
    const size = parts.steps.reduce((sum, { length }) => sum + (length > STUB_CHARACTERS ? length : 0), 0);
    const cores = [first, ...others].slice(0, Math.floor(size / CHARACTERS_PER_THREAD));
    if (cores.length < 2) return first.verify(verified, parts);
    const portions = cores.map((core, index) => core.verifyPortion(verified, parts, index, cores.length));
    return Promise.all(portions).then(
      (all) => first.joinPortions(verified, all),
      // Only one thread, going in order, names the first bad part. It also stands in for one that did not start.
      () => first.verify(verified, parts),
    );
  }
  return new Proxy(first, { get: (core, name) => (name === "verify" ? verify : Reflect.get(core, name)) });
}
