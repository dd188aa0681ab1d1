import { type Answer, spell, spellingOf } from "../../../client/audit/counted/answers.ts";
import { generator } from "../../../client/audit/counted/ballot.ts";
import { headAfterStub } from "../../../client/audit/counted/chain.ts";
import { boundedShape, factorOf } from "../../../client/audit/counted/shape.ts";
import { evaluate, G, type Term } from "../../../client/audit/group.ts";
import { item, sum, times } from "../../../client/audit/lists.ts";
import { list, partHash, transcript, u8, u16, u32, u64 } from "../../../client/audit/transcript.ts";
import { asText, join, message, point, points, scalar } from "./encode.ts";
import { dot, ForgedPoll, parseTerms } from "./poll.ts";

export interface BallotCheat {
  number?: number;
  /** Proves with this in place of the seat's secret. */
  secret?: bigint;
  entries?(entries: bigint[][]): void;
  /** Commits to these in place of the bits that it proves. */
  committed?: bigint[];
}

/** What a number exceeds its places by goes into its first bit, which is then no bit. */
function bitsOf(number: number, places: bigint[]) {
  let left = BigInt(number);
  const high = places
    .slice(1)
    .reverse()
    .map((place) => {
      const bit = left >= place ? 1n : 0n;
      left -= bit * place;
      return bit;
    });
  return [left, ...high.reverse()];
}

const commit = (values: bigint[], blind: bigint) =>
  evaluate([blind, ...values].map((value, index): Term => [value, generator(index)])).toBytes();

const commitOne = (value: bigint, blind: bigint) =>
  evaluate([
    [value, G],
    [blind, generator(0)],
  ]).toBytes();

export class CountedPoll extends ForgedPoll {
  private readonly shape = boundedShape(parseTerms(this.terms).parsed, this.rules);
  /** The ballots that go into the sums, by seat. */
  readonly counted = new Map<number, { numbers: bigint[]; entries: bigint[][] }>();

  private added(pick: (ballot: { numbers: bigint[]; entries: bigint[][] }, entry: number) => bigint) {
    return this.shape.columns.map(({ entry, factor }) =>
      dot(
        Array.from(this.counted.keys(), (seat) => BigInt(factorOf(factor, item(this.terms.seats, seat)))),
        Array.from(this.counted.values(), (ballot) => pick(ballot, entry)),
      ),
    );
  }

  protected entries() {
    const lanes = times(1 + this.closingKeys.length, (lane) =>
      this.added(({ entries }, entry) => item(item(entries, entry), lane)),
    );
    return this.shape.columns.map((_, index) => lanes.map((lane) => item(lane, index)));
  }

  protected statement(offset: number) {
    const honest = this.added(({ numbers }, entry) => item(numbers, entry)).map(Number);
    const all = honest.with(0, item(honest, 0) + offset);
    const totals = this.rules.map((_, q) =>
      all.filter((_, index) => this.shape.columns[index]?.question === q),
    );
    const outcomes = this.rules.map(({ counted }, q) =>
      counted.outcome(item(totals, q), this.record.turnout),
    );
    return { tag: 2, numbers: join(list(all.map(u64))), outcomes, totals };
  }

  private randomNumbers(answer: Answer) {
    const { dice } = this;
    if (answer.kind === "numbers") return times(answer.size, () => dice.between(0, answer.most));
    if (answer.kind === "order") {
      const ranks = times(answer.size, () => dice.below(answer.size));
      return ranks.flatMap((own, i) => ranks.filter((_, j) => j !== i).map((other) => Number(own < other)));
    }
    const picks = answer.kind === "one-of" ? 1 : dice.between(0, answer.most);
    const picked = dice.shuffled(times(answer.size, (index) => Number(index < picks)));
    return answer.kind === "one-of" ? picked : [...picked, answer.most - sum(picked)];
  }

  voteAtRandom(seat: number) {
    return this.vote(
      seat,
      this.shape.answers.flatMap((answer) => this.randomNumbers(answer)),
    );
  }

  /** `said` has every number of every answer, spares included. */
  vote(seat: number, said: number[], cheat: BallotCheat = {}) {
    const { answers } = this.shape;
    const keys = this.closingKeys;
    const random = this.dice.scalar;
    const bits = answers.flatMap(spellingOf).flatMap((places, index) => bitsOf(item(said, index), places));
    const { numbers } = spell(answers, bits, 1n);
    const rs = numbers.map(random);
    const entries = rs.map((r, e) => [
      r,
      ...keys.map((key, lane) => r * key + (lane === 0 ? item(numbers, e) : 0n)),
    ]);
    cheat.entries?.(entries);
    this.voters.push(seat);
    const number = u8(cheat.number ?? this.voters.filter((voter) => voter === seat).length);
    const w = random();
    const fields = { number, entries: points(entries.flat()), bits: commit(cheat.committed ?? bits, w) };
    const key = point(this.seatSecret(seat));
    const statement = transcript("ballot", { manifest: this.hash, seat: u16(seat), key, ...fields });

    const nextWeight = statement.weights();
    const gammas = entries.map(nextWeight);
    const lambdas = keys.map((_, lane) => (lane === 0 ? 1n : nextWeight()));
    const mus = spell(answers, bits, 1n).constraints.map(nextWeight);
    const Q = (values: bigint[], u: bigint) => dot(mus, spell(answers, values, u).constraints);
    const [kW, tau0, tau1, kRho, kAlpha] = [random(), random(), random(), random(), random()];
    const masks = bits.map(random);
    const masked = (c: bigint) => masks.map((mask, j) => mask + c * item(bits, j));
    const commitments = join(
      commit(masks, kW),
      commitOne(Q(masks, 0n), tau0),
      commitOne(Q(masked(1n), 1n) - Q(masks, 0n) - Q(bits, 1n), tau1),
      [kRho, dot(gammas, spell(answers, masks, 0n).numbers) + kRho * dot(lambdas, keys), kAlpha].map(point),
    );
    const c = statement.and({ commitments }).scalar();
    const alpha = cheat.secret ?? this.seatSecret(seat);
    const responses = [kW + c * w, tau0 + c * tau1, kRho + c * dot(gammas, rs), kAlpha + c * alpha];
    const bytes = message(
      u16(seat),
      Object.values(fields),
      commitments,
      list(masked(c).map(scalar)),
      responses.map(scalar),
    );

    const stub = join(u32(this.record.steps.length), this.head, u16(seat), partHash(bytes));
    this.receipts.push(asText(this.signed("ballot-receipt", stub, this.holders.server.secret)));
    this.head = headAfterStub(this.head, seat, partHash(bytes));
    this.counted.set(seat, { numbers, entries });
    return this.update({ steps: [...this.record.steps, asText(bytes)] });
  }
}
