import { coreInWorker } from "../../../../web/device/core.ts";

const NO_PARTS = { steps: [], notices: [], shares: [] };
const cores = { 1: coreInWorker(1), 2: coreInWorker(2) };

/** As a poll's page does: the manifest, and then the steps. */
globalThis.timeVerifying = async ({ workers, manifest, manifestHash, steps }) => {
  const start = performance.now();
  const { verified } = await cores[workers].open(manifest, manifestHash, NO_PARTS);
  const { progress } = await cores[workers].verify(verified, { ...NO_PARTS, steps });
  if (progress.voters.length !== steps.length) throw new Error("a step was left out");
  return performance.now() - start;
};
