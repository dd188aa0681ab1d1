import type { Reader } from "../reader.ts";
import { readExtreme, readPledges, readSum } from "./amounts.ts";
import { readFindTime, readNoObjection } from "./consensus.ts";
import { readRanking, readRated } from "./elections.ts";
import { readMedian } from "./median.ts";
import { readMotion } from "./motion.ts";
import { readPickOne } from "./pick-one.ts";
import type { RuleFor } from "./rule.ts";
import { readTruthTable, readYesCount } from "./yes-votes.ts";

/** In the order of their tags. */
const RULES: ((reader: Reader) => RuleFor)[] = [
  readMotion,
  readNoObjection,
  readPickOne,
  readFindTime,
  readPledges,
  (reader) => readExtreme(reader, "lowest"),
  (reader) => readExtreme(reader, "highest"),
  readMedian,
  readYesCount,
  readTruthTable,
  (reader) => readRated(reader, "up-to"),
  (reader) => readRated(reader, "numbers"),
  readSum,
  readRanking,
];

export const readRule = (reader: Reader): RuleFor => reader.variant(RULES)(reader);
