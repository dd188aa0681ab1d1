// npm test, and with --full, npm run test:full
import { ensureChromium } from "./chromium.mjs";
import { cargoTest, ensureRust } from "./rust.mjs";
import { Failure, main, progress, runTool } from "./shell.mjs";
import { build } from "./stages/index.mjs";

main((args) => {
  if (args.some((arg) => arg !== "--full")) {
    throw new Failure(
      "To run only some tests, use `npx vitest run NAME`, `npx playwright test NAME` or cargo.",
    );
  }
  const full = args.includes("--full");
  ensureRust();
  build();

  progress("Testing the Rust core");
  cargoTest(full ? ["--", "--include-ignored"] : []);

  progress("Testing the TypeScript");
  runTool("vitest", "vitest", full ? ["run", "--mode=full"] : ["run"]);

  ensureChromium();
  progress("Testing in the browser");
  runTool("@playwright/test", "playwright", full ? ["test"] : ["test", "--grep-invert=@full"]);
});
