import { readFileSync } from "node:fs";
import { Floor, initSync } from "#wasm/floor.js";

initSync({ module: readFileSync(new URL(import.meta.resolve("#wasm/floor_bg.wasm"))) });

/** The job to time for so many points. */
export function floorFor(points) {
  const floor = new Floor(points);
  return () => floor.run();
}
