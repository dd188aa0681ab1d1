import { expect, test } from "vitest";
import { estimate } from "./estimate.ts";

const poll = (mode, seats, points, layoutTotals) => ({
  terms: { mode, seats: Array(seats).fill({}) },
  points,
  layoutTotals,
});

test("the last voter of a hidden poll pays for the manifest, every step and the layout", () => {
  expect(estimate(poll("hidden", 100, 10_000, 2_000_000))).toEqual({
    voter: { bytes: 332_000, laptopSeconds: 1.337, phoneSeconds: 4.011 },
  });
});

test("in a counted poll a voter pays for the manifest, and a closer for the ballots too", () => {
  expect(estimate(poll("counted", 10_000, 110_000, 0))).toEqual({
    voter: { bytes: 1_200_000, laptopSeconds: 0.7, phoneSeconds: 2.1 },
    closer: { bytes: 4_720_000, laptopSeconds: 4.33, phoneSeconds: 12.99 },
  });
});
