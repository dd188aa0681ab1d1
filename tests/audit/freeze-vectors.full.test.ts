import { join } from "node:path";
import { expect, test } from "vitest";
import { ballots } from "./cheats/ballots.ts";
import { endings } from "./cheats/endings.ts";
import { good } from "./cheats/good.ts";
import { manifests } from "./cheats/manifests.ts";
import { steps } from "./cheats/steps.ts";
import { VECTORS, type Vector } from "./cheats/vector.ts";
import { Dice } from "./forge/dice.ts";

// Writes a file that is missing. Each vector is seeded by its name, so a new one changes no other.
test.for(Object.entries({ good, manifests, steps, ballots, endings }))(
  "the frozen vectors are what their recipes make: %s",
  async ([name, recipes]) => {
    const lines = Object.entries(recipes).map(([what, [code, make]]) => {
      const { record, receipt } = make(new Dice(what));
      const valid = code === "valid";
      return JSON.stringify({
        what,
        valid,
        code: valid ? undefined : code,
        receipt,
        record,
      } satisfies Vector);
    });
    await expect(`{"version":1,"vectors":[\n${lines.join(",\n")}\n]}\n`).toMatchFileSnapshot(
      join(VECTORS, `${name}.json`),
    );
  },
);
