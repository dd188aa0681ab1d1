import type { PollRecord, Terms } from "#wasm/poll.js";
import { item, times } from "../../../client/audit/lists.ts";
import { flipped } from "../../support/bytes.ts";
import type { Dice } from "../forge/dice.ts";
import { HiddenPoll } from "../forge/hidden.ts";
import type { ForgedPoll } from "../forge/poll.ts";
import { closersOf, DEADLINE, seatsOf, termsOf } from "../forge/terms.ts";
import { countedPoll } from "./ballots.ts";
import type { Recipes } from "./vector.ts";

const OTHER_KEY = 5n;
const OTHER_HASH = new Uint8Array(32);
const TWO_CLOSERS = { closers: closersOf(2), threshold: 2 };

const poll = (dice: Dice, changes?: Partial<Terms>) => new HiddenPoll(dice, termsOf(changes));
const voted = (dice: Dice, changes?: Partial<Terms>) => poll(dice, changes).vote(0, [0]).vote(1, [1]);
const stating = (summary: Partial<PollRecord>) => (dice: Dice) => ({
  record: { ...poll(dice).record, ...summary },
});

/** The server gives a receipt for one vote, and keeps another in its place. */
const forked = (start: (dice: Dice) => ForgedPoll) => (dice: Dice) => {
  const twin = dice.twin();
  return {
    record: start(dice).voteAtRandom(0).record,
    receipt: item(start(twin).voteAtRandom(1).receipts, 0),
  };
};

export const endings: Recipes = {
  "an extension to the same deadline": ["not-later", (dice) => poll(dice).extend(DEADLINE)],
  "101 extensions": [
    "too-many-extensions",
    (dice) =>
      times(101, (index) => DEADLINE + 1 + index).reduce(
        (extended, time) => extended.extend(time),
        poll(dice),
      ),
  ],
  "an extension by another key": ["bad-signature", (dice) => poll(dice).extend(DEADLINE + 1, OTHER_KEY)],
  "a seat put aside by another key": ["bad-signature", (dice) => poll(dice).standAside(0, OTHER_KEY)],
  "a seat that votes and stands aside": ["already-voted", (dice) => poll(dice).vote(0, [0]).standAside(0)],
  "a notice after the cancellation": ["cancelled", (dice) => poll(dice).cancel().standAside(0).seal()],
  "a cancellation with no seal": ["missing-seal", (dice) => poll(dice).cancel()],
  "a seal with no cancellation": ["not-cancelled", (dice) => poll(dice).seal()],
  "a seal by another key": ["bad-signature", (dice) => poll(dice).cancel().seal(OTHER_KEY)],
  "a cancellation beside a freeze with no quorum": [
    "voting-closed",
    (dice) => poll(dice).freeze().cancel().seal(),
  ],
  "a cancellation after the shares": ["valid", (dice) => voted(dice).close().cancel().seal()],
  "a freeze at the deadline": ["valid", (dice) => poll(dice).freeze(DEADLINE)],
  "a freeze a second early": ["too-early", (dice) => poll(dice).freeze(DEADLINE - 1)],
  "a freeze that ignores an extension": [
    "too-early",
    (dice) =>
      poll(dice)
        .extend(DEADLINE + 1)
        .freeze(DEADLINE),
  ],
  "a freeze on a request that the terms forbid": [
    "too-early",
    (dice) => poll(dice, { closesEarly: false }).freeze(),
  ],
  "a freeze on another's request": [
    "bad-signature",
    (dice) => poll(dice).freeze(undefined, { requester: OTHER_KEY }),
  ],
  "a freeze by another key": ["bad-signature", (dice) => poll(dice).freeze(DEADLINE, { signer: OTHER_KEY })],
  "a freeze for another head": ["wrong-freeze", (dice) => poll(dice).freeze(DEADLINE, { head: OTHER_HASH })],
  "a freeze for other notices": [
    "wrong-freeze",
    (dice) => poll(dice).freeze(DEADLINE, { notices: OTHER_HASH }),
  ],
  "a freeze for another number of steps": [
    "wrong-freeze",
    (dice) => poll(dice).freeze(DEADLINE, { steps: 1 }),
  ],
  "a freeze on the main-lane route": ["voting-closed", (dice) => voted(dice, { mainLane: true }).freeze()],
  "a share with no quorum": ["no-quorum", (dice) => poll(dice).vote(0, [0]).close()],
  "a share for another head": ["bad-proof", (dice) => voted(dice).freeze().share(0, { head: OTHER_HASH })],
  "a share with a false decryption": ["bad-proof", (dice) => voted(dice).freeze().share(0, { offset: 1n })],
  "a closer who shares twice": [
    "already-shared",
    (dice) => voted(dice, TWO_CLOSERS).freeze().share(0).share(0),
  ],
  "a share too many": [
    "enough-shares",
    (dice) =>
      voted(dice, { closers: closersOf(3), threshold: 2 })
        .close()
        .share(2),
  ],
  "an opening with a share too few": [
    "missing-shares",
    (dice) => voted(dice, TWO_CLOSERS).freeze().share(0).open(),
  ],
  "an opening by the main lane before everyone has voted": [
    "still-open",
    (dice) => voted(dice, { mainLane: true, seats: seatsOf(3) }).open(),
  ],
  "an opening of a cancelled poll": ["cancelled", (dice) => voted(dice).close().cancel().open()],
  "a wrong outcome": ["wrong-outcome", (dice) => voted(dice).close().open({ misstated: 1 })],
  "a wrong outcome on the main lane": [
    "wrong-outcome",
    (dice) => voted(dice, { mainLane: true }).open({ misstated: 1 }),
  ],
  "a wrong outcome with a decryption to match": [
    "bad-proof",
    (dice) => voted(dice).close().open({ misstated: 1, offset: -1n }),
  ],
  "a summary with another title": ["wrong-summary", stating({ title: "Shall we not?" })],
  "a summary with another state": ["wrong-summary", stating({ state: "decided" })],
  "a summary with another turnout": ["wrong-summary", stating({ turnout: 2 })],
  "a summary with outcomes that were never opened": ["wrong-summary", stating({ outcomes: ["passed"] })],
  "a receipt for a step that the record has replaced": ["receipt-contradicted", forked(poll)],
  "a receipt for a ballot that the record has replaced": ["receipt-contradicted", forked(countedPoll)],
  "a receipt for a step that the record has dropped": [
    "receipt-contradicted",
    (dice) => {
      const { stages, receipts } = voted(dice);
      return { record: item(stages, 0), receipt: item(receipts, 1) };
    },
  ],
  "a receipt that the server did not sign": [
    "bad-signature",
    (dice) => {
      const { record, receipts } = poll(dice).vote(0, [0]);
      return { record, receipt: flipped(item(receipts, 0), -32) };
    },
  ],
};
