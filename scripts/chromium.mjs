import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { Failure, findOnPath, isFile, progress, run, runTool } from "./shell.mjs";

const COMMANDS = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/**
 * The browser to test with: the one CHROMIUM names, else one on PATH, else Playwright's own download.
 * @returns {string | undefined}
 */
export function findChromium() {
  const chosen = process.env.CHROMIUM;
  if (!chosen) return COMMANDS.map(findOnPath).find(Boolean) ?? downloadedByPlaywright();
  const path = isFile(chosen) ? chosen : findOnPath(chosen);
  if (!path) throw new Failure(`CHROMIUM is set to ${chosen}, but there is no such program.`);
  return path;
}

export function ensureChromium() {
  if (findChromium()) return;
  progress("Installing Chromium");
  try {
    install();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    throw new Failure(
      `${error.message}\nThe browser tests need Chromium. Install it (on Debian, \`sudo apt-get install chromium\`), ` +
        "or set CHROMIUM to the path of a Chromium or Chrome that you have.",
    );
  }
}

function install() {
  if (process.getuid?.() === 0 && isDebian()) {
    const env = { DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update"], { env });
    run("apt-get", ["install", "--yes", "chromium"], { env });
  } else {
    runTool("@playwright/test", "playwright", ["install", "--no-shell", "chromium"]);
  }
}

/** Ubuntu does not count: its package only installs a snap. */
function isDebian() {
  return isFile("/etc/os-release") && /^ID=debian$/m.test(readFileSync("/etc/os-release", "utf8"));
}

function downloadedByPlaywright() {
  // Loaded late, because this file is imported before the packages are installed.
  /** @type {typeof import("@playwright/test")} */
  const { chromium } = createRequire(import.meta.url)("@playwright/test");
  return [chromium.executablePath()].find(isFile);
}
