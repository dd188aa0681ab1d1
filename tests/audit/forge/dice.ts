import { bytesToNumberLE } from "@noble/curves/utils.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { utf8ToBytes } from "@noble/hashes/utils.js";
import { reduce } from "../../../client/audit/group.ts";

/** Seeded randomness. */
export class Dice {
  constructor(
    private readonly seed: string,
    private thrown = 0,
  ) {}

  /** Dice that will fall as these will. */
  twin = () => new Dice(this.seed, this.thrown);
  bytes = (length: number) => sha512(utf8ToBytes(`${this.seed} ${this.thrown++}`)).subarray(0, length);
  scalar = () => reduce(bytesToNumberLE(this.bytes(64)));
  below = (count: number) => Number(bytesToNumberLE(this.bytes(8)) % BigInt(count));
  between = (least: number, most: number) => least + this.below(most - least + 1);
  oneIn = (count: number) => this.below(count) === 0;
  pick = <T>(values: readonly T[]) => values[this.below(values.length)] as T;

  shuffled<T>(values: T[]) {
    const left = [...values];
    return values.flatMap(() => left.splice(this.below(left.length), 1));
  }
}
