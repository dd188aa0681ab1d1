import type { Command } from "commander";
import { TacitError } from "../client/errors.ts";
import { printable, report } from "./io.ts";

const LIMITS =
  "This shows what the site gave this command just now. A server can answer another visitor, address or moment differently, and nothing here shows what runs on the server itself.";

export function addVerifySiteCommand(program: Command): void {
  program
    .command("verify-site")
    .description("compare the code that a site serves with this build")
    .argument("<url>", "the site's address, or any link on it; what follows # is not sent")
    .action(async (url: string, _options, command: Command) => {
      if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
        throw new TacitError("wrong-link", "the site must be an address such as https://vote.example.org");
      }
      // Only a finished comparison may end in success.
      process.exitCode = 1;
      const { compareSite } = await import("./site/compare.ts");
      const found = await compareSite(new URL(url));
      const { site, hash, files, pages, differences } = found;
      const matches = differences.length === 0;
      report(command, { matches, ...found, limits: LIMITS }, [
        matches ? `${site} served this build.` : `${site} did NOT serve this build.`,
        ...differences.map(({ path, encodings, problem }) =>
          printable(`  ${path} (${encodings.join(", ")}): ${problem}`),
        ),
        `Compared ${files} files and ${pages} pages, each as br, gzip and identity, with their headers.`,
        `Hash of this build: ${hash}`,
        matches
          ? LIMITS
          : "A site that runs another version of Tacit differs too. Build that version, and try again.",
      ]);
      if (matches) process.exitCode = 0;
    });
}
