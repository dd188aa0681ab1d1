import { beforeAll, expect, test } from "vitest";
import { loadCore } from "../../cli/device.ts";
import { readPollFile } from "../../client/polls/poll-file.ts";
import { spreadVerifying } from "../../client/polls/spread.ts";

const NOW = 1_800_000_000;
const NO_PARTS = { steps: [], notices: [], shares: [] };

const core = loadCore();
const steps = [];
let [start, alone] = [];

// Few seats, and so many tables that the steps are worth two threads.
beforeAll(async () => {
  const slots = Array.from({ length: 90 }, (_, at) => `20${at + 10}-07-01`);
  const { draft } = readPollFile({
    title: "When?",
    seats: [..."ABCDE"],
    questions: [{ rule: { kind: "find-time", slots } }],
  });
  const [id, server] = [await core.newPollId(), await core.exportNewSecret()];
  const credential = await core.pollCredential(server, "server", id);
  const { manifest, organiserFragment } = await core.drawUp(draft, id, credential, null, NOW);
  const { access, manifestHash } = await core.readLink(id, organiserFragment);
  start = (await core.open(manifest, manifestHash, NO_PARTS)).verified;
  alone = { verified: start };
  for (const seat of [0, 1, 2, 3]) {
    const secret = await core.exportSeatSecret(start, access, seat);
    const { step } = await core.vote(
      alone.verified,
      secret,
      slots.map(() => 1),
    );
    alone = await core.verify(alone.verified, { ...NO_PARTS, steps: [step] });
    steps.push(step);
  }
});

function spreadWith(verifyPortion = core.verifyPortion) {
  const asked = [];
  const other = {
    verifyPortion(...args) {
      asked.push(args.slice(2));
      return verifyPortion(...args);
    },
  };
  return {
    asked,
    verify: (some) => spreadVerifying(core, [other]).verify(start, { ...NO_PARTS, steps: some }),
  };
}

test("a long record is shared out, and a short one is not", async () => {
  const { asked, verify } = spreadWith();
  await verify(steps.slice(0, 1));
  expect(asked).toEqual([]);
  expect(await verify(steps)).toEqual(alone);
  expect(asked).toEqual([[1, 2]]);
});

test("a bad proof in the other thread's portion is refused, and named", async () => {
  const last = Buffer.from(steps[3], "base64url");
  last[last.length - 32] ^= 1;
  await expect(spreadWith().verify(steps.with(3, last.toString("base64url")))).rejects.toThrow(
    "step 4: the proof does not hold",
  );
});

test("a thread that does not start is done without", async () => {
  expect(await spreadWith(() => Promise.reject(new Error("no worker"))).verify(steps)).toEqual(alone);
});
