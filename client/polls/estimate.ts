// What a poll will cost those who verify it, from rough rates on a laptop.

import type { Description } from "#wasm/poll.js";

const POINT = { bytes: 32, microseconds: 33 };
const SEAT = { bytes: 120, microseconds: 70 };
const LAYOUT_TOTAL_MICROSECONDS = 0.5;
const PHONE_SLOWDOWN = 3;

export interface Cost {
  bytes: number;
  laptopSeconds: number;
  phoneSeconds: number;
}

export interface Estimate {
  /** For the last voter, who has the most to verify. */
  voter: Cost;
  /** Only in a counted poll, and for one ballot from each seat. */
  closer?: Cost;
}

export function estimate({ terms, points, layoutTotals }: Description): Estimate {
  const seats = terms.seats.length;
  const everything = costOf(seats, points, layoutTotals);
  return terms.mode === "counted"
    ? { voter: costOf(seats, 0, 0), closer: everything }
    : { voter: everything };
}

function costOf(seats: number, points: number, layoutTotals: number): Cost {
  const microseconds =
    seats * SEAT.microseconds + points * POINT.microseconds + layoutTotals * LAYOUT_TOTAL_MICROSECONDS;
  return {
    bytes: seats * SEAT.bytes + points * POINT.bytes,
    laptopSeconds: microseconds / 1e6,
    phoneSeconds: (PHONE_SLOWDOWN * microseconds) / 1e6,
  };
}
