// What the worker reports. All times are in milliseconds.

export const PRIMITIVES = [
  "variableBase",
  "fixedBase",
  "decompression",
  "compression",
  "multiScalar",
] as const;
export type Primitive = (typeof PRIMITIVES)[number];

/** How many points go into the multi-scalar multiplication, whose cost per point depends on it. */
export const MULTI_SCALAR_POINTS = 512;

export const PHASES = ["verifying", "reencrypting", "proving"] as const;
export type Phase = (typeof PHASES)[number];

export interface PrimitiveTimes {
  name: Primitive;
  wasm: number;
  javascript: number;
}

export interface VoterTimes extends Record<Phase, number> {
  /** From 1. */
  position: number;
  /** The second verifier on the same record, where it was timed. */
  javascript?: number;
}

export interface Figures {
  primitives: PrimitiveTimes[];
  voters: VoterTimes[];
  /** Both verifiers found that the motion passed with so many. */
  yesVotes: number;
}

export interface Stage {
  name: "primitives" | "warming" | "voting" | "checking";
  done: number;
  of: number;
}

export const totalOf = (voter: VoterTimes): number => PHASES.reduce((sum, phase) => sum + voter[phase], 0);

/** The first, the last and three between. */
export const landmarks = (voters: number): number[] =>
  [0, 1, 2, 3, 4].map((quarter) => Math.max(1, Math.ceil((quarter * voters) / 4)));
