// A motion as typed.

import type { Basis, Comparison, Motion, Rule } from "#wasm/poll.js";
import { readFraction } from "../../../../client/polls/fraction.ts";

export interface MotionForm {
  preset: keyof typeof PRESETS | "custom";
  comparison: Comparison;
  fraction: string;
  of: Basis;
  abstain: boolean;
}

const PRESETS = {
  majority: { comparison: "moreThan", fraction: "1/2", of: "cast" },
  twoThirds: { comparison: "atLeast", fraction: "2/3", of: "cast" },
} as const;

export const USUAL_MOTION: MotionForm = {
  preset: "majority",
  comparison: "atLeast",
  fraction: "3/5",
  of: "cast",
  abstain: false,
};

export function motionOf(form: MotionForm): Rule | undefined {
  const { comparison, fraction, of } = form.preset === "custom" ? form : PRESETS[form.preset];
  const parts = readFraction(fraction);
  return parts && { kind: "motion", comparison, ...parts, of, abstain: form.abstain };
}

export function motionForm({ comparison, numerator, denominator, of, abstain }: Motion): MotionForm {
  const fraction = `${numerator}/${denominator}`;
  const preset = (["majority", "twoThirds"] as const).find((name) => {
    const usual = PRESETS[name];
    return usual.comparison === comparison && usual.fraction === fraction && usual.of === of;
  });
  return { preset: preset ?? "custom", comparison, fraction, of, abstain };
}
