import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

const MINUTE = 60_000;

// `vitest --mode full` adds the tests that are too slow for every run.
export default defineConfig(({ mode }) => {
  const full = mode === "full";
  return {
    test: {
      include: ["**/*.test.{ts,tsx}"],
      exclude: [
        "**/node_modules/**",
        "dist/**",
        "e2e/**",
        "wasm/target/**",
        ...(full ? [] : ["**/*.full.test.ts"]),
      ],
      globalSetup: "server/db/testing/global-setup.ts",
      // Many tests wait on a server or a command, so two at once pay even on two cores.
      maxWorkers: Math.max(2, availableParallelism() - 1),
      // Generous, since they are there to catch a hang and not a slow machine.
      testTimeout: full ? 30 * MINUTE : 2 * MINUTE,
      hookTimeout: full ? 30 * MINUTE : 2 * MINUTE,
      expect: { poll: { timeout: MINUTE / 2 } },
      // The generated bindings locate their .wasm file themselves, so Node must load them untouched.
      server: { deps: { external: [/wasm\/pkg\//] } },
    },
  };
});
