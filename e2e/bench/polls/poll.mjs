import { readFileSync } from "node:fs";
import * as core from "#wasm/poll.js";
import { readPollFile } from "../../../dist/client/polls/poll-file.js";

core.initSync({ module: readFileSync(new URL(import.meta.resolve("#wasm/poll_bg.wasm"))) });

const NOW = Math.floor(Date.now() / 1000);
const POINT_BYTES = 32;
/** Three commitments for each of yes and no. */
const PROOF_POINTS = 6;

export const majorityOf = (seats) =>
  readPollFile({
    title: "Adopt the budget?",
    seats: Array.from({ length: seats }, (_, seat) => `Seat ${seat + 1}`),
    questions: [{ rule: { kind: "motion", moreThan: "1/2" } }],
  }).draft;

/** Has every seat vote, and returns the jobs to time. With no member closers, the organiser is the closer. */
export function buildPoll(seats, { memberClosers }) {
  const draft = majorityOf(seats);
  if (memberClosers > 0)
    draft.closers = Array.from({ length: memberClosers }, (_, index) => memberCloser(index));
  const [id, serverSecret] = [core.newPollId(), core.exportNewSecret()];
  const credential = core.pollCredential(serverSecret, "server", id);
  const { manifest, organiserFragment } = core.drawUp(draft, id, credential, undefined, NOW);
  const { access, manifestHash } = core.readLink(id, organiserFragment);

  let { checkpoint } = core.admit(manifest, id, serverSecret, NOW);
  const steps = draft.seats.map((_, seat) => {
    const verified = { manifest, checkpoint };
    const secret = core.exportSeatSecret(verified, access, seat);
    const build = () => core.vote(verified, secret, [seat % 2]);
    const vote = build();
    const accept = () => core.accept(verified, { kind: "vote", ...vote }, serverSecret, NOW);
    ({ checkpoint } = accept());
    return {
      bytes: vote.step,
      points: pointsInTables({ manifest, checkpoint }) + PROOF_POINTS,
      build,
      accept,
    };
  });

  const parts = { steps: steps.map(({ bytes }) => bytes), notices: [], shares: [] };
  return {
    steps,
    points: steps.reduce((sum, { points }) => sum + points, 0),
    verify: () => core.open(manifest, manifestHash, parts),
  };
}

function memberCloser(index) {
  const account = new Uint8Array(16).fill(index + 1);
  const credential = core.memberCredential(core.exportNewSecret(), "closer", account, core.exportNewSecret());
  return { kind: "member", name: `Closer ${index + 1}`, credential };
}

function pointsInTables(verified) {
  const entries = core.tables(verified).flat();
  return entries.reduce((sum, entry) => sum + Buffer.byteLength(entry, "base64url"), 0) / POINT_BYTES;
}
