import { layOut } from "../../../client/audit/hidden/layout.ts";
import { item, times } from "../../../client/audit/lists.ts";
import { list, partHash, transcript, u16, u32 } from "../../../client/audit/transcript.ts";
import { asText, join, message, point, points, scalar } from "./encode.ts";
import { dot, ForgedPoll } from "./poll.ts";

export interface StepCheat {
  previous?: Uint8Array;
  /** Proves with this in place of the seat's secret. */
  secret?: bigint;
  sources?(honest: number[], all: number[][]): number[];
  table?(entries: bigint[][]): void;
  /** Simulates every branch, and so ignores the challenge. */
  simulated?: boolean;
  tableBytes?(bytes: Uint8Array): Uint8Array;
}

export class HiddenPoll extends ForgedPoll {
  private readonly forms = this.rules.flatMap((rule) => rule.hidden?.() ?? []);
  private readonly tallies = this.forms.flatMap(({ tallies }) => tallies);
  private readonly totals = this.tallies.map(({ neutral }) => neutral);
  private readonly lanesWithOutcome = Number(this.terms.mainLane) + Number(this.terms.closers.length > 0);
  private tables = this.layouts().map(({ first }) =>
    first.map((o) => [
      0n,
      ...this.laneKeys().map((_, lane) => (lane < this.lanesWithOutcome ? BigInt(o + 1) : 0n)),
    ]),
  );

  private layouts() {
    const voters = this.voters.map((seat) => item(this.terms.seats, seat));
    const others = this.terms.seats.filter((_, seat) => !this.voters.includes(seat));
    return this.tallies.map((tally) => layOut(tally, voters, others));
  }

  private laneKeys() {
    const { seats, server } = this.holders;
    const main = seats.reduce(
      (key, { secret }, seat) => key + (this.voters.includes(seat) ? 0n : secret),
      server.secret,
    );
    return [...(this.terms.mainLane ? [main] : []), ...this.closingKeys];
  }

  protected entries() {
    return this.layouts().map(({ neutral }, q) => item(item(this.tables, q), neutral));
  }

  protected statement(offset: number) {
    const numbers = this.tallies.map(
      (tally, q) => tally.decide(item(this.totals, q)) + (q === 0 ? offset : 0),
    );
    const unread = [...numbers];
    const outcomes = this.forms.map((form) => form.outcome(unread.splice(0, form.tallies.length)));
    return { tag: 0, numbers: join(list(numbers.map(u32))), outcomes };
  }

  voteAtRandom(seat: number) {
    return this.vote(
      seat,
      this.tallies.map(({ choices }) => this.dice.below(choices)),
    );
  }

  vote(seat: number, choices: number[], cheat: StepCheat = {}) {
    const h = this.seatSecret(seat);
    const alpha = cheat.secret ?? h;
    const { mainLane } = this.terms;
    const random = this.dice.scalar;
    this.voters.push(seat);
    const keys = this.laneKeys();
    const made = this.layouts().map(({ moves }, q) => {
      const { sources, entries } = item(moves, moves.length - 1);
      const [old, choice, tally] = [item(this.tables, q), item(choices, q), item(this.tallies, q)];
      this.totals[q] = tally.combine(
        item(this.totals, q),
        tally.summary(choice, item(this.terms.seats, seat)),
      );
      const rhos = times(entries, random);
      const table = (cheat.sources?.(item(sources, choice), sources) ?? item(sources, choice)).map(
        (source, e) => {
          const [U = 0n, ...lanes] = item(old, source);
          const rho = item(rhos, e);
          return [
            U + rho,
            ...lanes.map((C, l) => C + rho * item(keys, l) - (mainLane && l === 0 ? alpha * U : 0n)),
          ];
        },
      );
      cheat.table?.(table);
      return {
        table,
        rhos,
        choice,
        candidates: sources.map((row) => row.map((source) => item(old, source))),
      };
    });
    const honestBytes = join(list(made.map(({ table }) => points(table.flat()))));
    const tables = cheat.tableBytes?.(honestBytes) ?? honestBytes;
    const head = cheat.previous ?? this.head;
    const statement = transcript("step", {
      manifest: this.hash,
      head,
      seat: u16(seat),
      key: point(h),
      tables,
    });
    const nextWeight = statement.weights();
    const proofs = made.map(({ table, rhos, choice, candidates }) => {
      const gammas = table.map(nextWeight);
      const lambdas = keys.map((_, lane) => (lane === 0 ? 1n : nextWeight()));
      const foldU = (entries: bigint[][]) =>
        dot(
          gammas,
          entries.map((entry) => item(entry, 0)),
        );
      const foldC = (entries: bigint[][]) =>
        dot(
          gammas,
          entries.map((entry) => dot(lambdas, entry.slice(1))),
        );
      const branches = candidates.map((old, b) => {
        const isTrue = b === choice && !cheat.simulated;
        const [c, zRho, zAlpha] = [isTrue ? 0n : random(), random(), random()];
        const A = zRho - c * (foldU(table) - foldU(old));
        const B =
          zRho * dot(lambdas, keys) - (mainLane ? zAlpha * foldU(old) : 0n) - c * (foldC(table) - foldC(old));
        return { isTrue, c, zRho, zAlpha, commitments: join([A, B, zAlpha - c * h].map(point)) };
      });
      return { branches, rho: dot(gammas, rhos) };
    });
    const commitments = list(proofs.flatMap(({ branches }) => branches.map((branch) => branch.commitments)));
    const challenge = statement.and({ commitments }).scalar();
    const answered = proofs.map(({ branches, rho }) => {
      const rest = branches.reduce((left, { c }) => left - c, challenge);
      const encoded = branches.map(({ isTrue, c, zRho, zAlpha, commitments }) => {
        const delta = isTrue ? rest : 0n;
        return join(commitments, [c + delta, zRho + delta * rho, zAlpha + delta * alpha].map(scalar));
      });
      return join(list(encoded));
    });
    const bytes = message(head, u16(seat), tables, list(answered));
    this.tables = made.map(({ table }) => table);
    this.head = transcript("head", { previous: head, step: partHash(bytes) }).hash();
    const receipt = this.signed(
      "receipt",
      join(u32(this.voters.length), this.head),
      this.holders.server.secret,
    );
    this.receipts.push(asText(receipt));
    return this.update({ steps: [...this.record.steps, asText(bytes)] });
  }
}
