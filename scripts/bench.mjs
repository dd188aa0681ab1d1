// npm run bench [-- AREA...]
import { existsSync, readdirSync } from "node:fs";
import { basename, join } from "node:path";
import { Failure, main, root, run, runEach } from "./shell.mjs";
import { build } from "./stages/index.mjs";

const folder = join(root, "e2e", "bench");

main((wanted) => {
  const files = existsSync(folder) ? readdirSync(folder).sort() : [];
  const known = files.filter((file) => file.endsWith(".mjs")).map((file) => basename(file, ".mjs"));
  if (known.length === 0) throw new Failure("There are no benchmarks in e2e/bench.");
  const unknown = wanted.find((area) => !known.includes(area));
  if (unknown !== undefined)
    throw new Failure(`There is no benchmark "${unknown}". Choose from: ${known.join(", ")}.`);

  build();
  const areas = wanted.length > 0 ? wanted : known;
  runEach(
    Object.fromEntries(
      areas.map((area) => [area, () => run(process.execPath, [join(folder, `${area}.mjs`)])]),
    ),
  );
});
