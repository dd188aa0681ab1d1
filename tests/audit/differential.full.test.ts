import { describe, expect, test } from "vitest";
import { compareMutations, compareSizeLimit } from "./differential.ts";
import { Dice } from "./forge/dice.ts";
import { forgeManifest } from "./forge/manifest.ts";
import { FORMS } from "./forge/terms.ts";
import { verdictOn } from "./verdicts.ts";

/** The most seats of each poll that is forged. Small ones are quicker, and so get more turns. */
const SEATS = [3, 3, 3, 4, 5, 10];
const MUTATIONS_EACH = 18;
const MOST_SEATS_TO_SIGN = 100;

describe.for(FORMS)("both verifiers, on a $mode poll by the rule $kind,", (form) => {
  test("accept honest records, and agree on their mutations", async () => {
    for (const [index, seats] of SEATS.entries()) {
      const { record } = await compareMutations(form, index + 1, seats, MUTATIONS_EACH);
      expect(await verdictOn(record), `seed ${index + 1}`).toBe("valid");
    }
  });

  test("put the size limit at the same seat", async () => {
    for (let seed = 1; seed <= (form.mode === "hidden" ? 4 : 1); seed++) {
      const { fits, over } = await compareSizeLimit(form, seed);
      if (fits.seats.length < 2 || fits.seats.length > MOST_SEATS_TO_SIGN) continue;
      const dice = new Dice(`signed ${seed}`);
      expect(await verdictOn(forgeManifest(dice, fits).record)).toBe("valid");
      expect(await verdictOn(forgeManifest(dice, over).record)).toMatch(/^(too-large|large-totals)/);
    }
  });
});
