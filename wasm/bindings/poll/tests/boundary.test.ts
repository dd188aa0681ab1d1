import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import * as core from "#wasm/poll.js";
import { watchStack } from "../../../../tests/support/stack.ts";
import LEFT_OUT from "../left-out.json" with { type: "json" };

const { memory } = core.initSync({
  module: readFileSync(new URL(import.meta.resolve("#wasm/poll_bg.wasm"))),
});

const NOW = 1_800_000_000;
const NO_PARTS = { steps: [], notices: [], shares: [] };

const draft: core.Draft = {
  title: "Shall we?",
  questions: [{ text: "", rule: { kind: "no-objection" } }],
  seats: ["Ana", "Bo", "Cy"].map((name) => ({ name, kind: "link", weight: 1, veto: false })),
  closers: [{ kind: "organiser" }],
};

function start(calls = core, asked = draft) {
  const [id, server] = [calls.newPollId(), calls.exportNewSecret()];
  const credential = calls.pollCredential(server, "server", id);
  const { manifest, organiserFragment } = calls.drawUp(asked, id, credential, null, NOW);
  const { access, manifestHash } = calls.readLink(id, organiserFragment);
  calls.admit(manifest, id, server, NOW);
  const { verified } = calls.open(manifest, manifestHash, NO_PARTS);
  return { id, server, credential, access: access as core.Access & { secret: string }, verified };
}

function refusalOf(call: () => unknown): string | undefined {
  try {
    call();
  } catch (thrown) {
    return (thrown as core.Problem).refusal.code;
  }
}

const notWholeNumbers = [Number.NaN, 0.5, -1, 2 ** 32, "0", "no", false, [], {}] as never[];

test("a choice, a seat or a byte that JavaScript would coerce is refused", () => {
  const { id, credential, access, verified } = start();
  const secret = core.exportSeatSecret(verified, access, 0);
  for (const value of [...notWholeNumbers, undefined as never, null as never]) {
    expect(refusalOf(() => core.vote(verified, secret, [value]))).toBe("bad-input");
    expect(refusalOf(() => core.exportSeatSecret(verified, access, value))).toBe("bad-input");
    expect(refusalOf(() => core.memberCredential(secret, "seat", Array(16).fill(value), secret))).toBe(
      "bad-input",
    );
  }
  for (const seat of [...notWholeNumbers, 2 ** 16]) {
    expect(refusalOf(() => core.drawUp(draft, id, credential, seat, NOW))).toBe("bad-input");
  }
  expect(refusalOf(() => core.vote(verified, secret, Uint32Array.of(1)))).toBeUndefined();
  expect(refusalOf(() => core.memberCredential(secret, "seat", new Uint8Array(16), secret))).toBeUndefined();
});

test("an access or a submission of an unknown kind, or with a field missing, is refused", () => {
  const { server, verified } = start();
  for (const kind of ["seat", "shared", "organiser", "vote", "notice", "close", "share", "other"]) {
    expect(refusalOf(() => core.checkAccess(verified, { kind } as never))).toBe("bad-input");
    expect(refusalOf(() => core.accept(verified, { kind } as never, server, NOW))).toBe("bad-input");
  }
});

test("no call leaves anything on the stack", () => {
  const { calls, untidy } = watchStack(core, memory);

  let { server, access, verified } = start(calls);
  function submit(submission: core.Submission): core.Progress {
    const { checkpoint, progress } = calls.accept(verified, submission, server, NOW);
    verified = { ...verified, checkpoint };
    return progress;
  }
  const seat = (index: number) => calls.exportSeatSecret(verified, access, index);
  calls.memberCredential(seat(0), "seat", new Uint8Array(16), seat(1));
  calls.checkAccess(verified, access);
  calls.invitations(verified, access.secret);
  calls.signNotice(verified, { kind: "cancel" }, access.secret);
  for (const index of [0, 1]) submit({ kind: "vote", ...calls.vote(verified, seat(index), [0]) });
  const { head } = submit({
    kind: "close",
    request: calls.signRequest(verified, { kind: "close" }, access.secret),
  });
  const { outcomes } = submit({ kind: "share", share: calls.share(verified, access.secret, head, NOW) });

  expect(outcomes).toEqual(["passed"]);
  expect([...untidy]).toEqual([]);
});

const slots = Array.from({ length: 20 }, (_, day) => `2030-07-${day + 10}`);
const wide: core.Draft = {
  ...draft,
  questions: [{ text: "", rule: { kind: "find-time", slots, minutes: 60 } }],
};

test.each([false, true])("nor does a wide vote, prepared or not (counted: %s)", (counted) => {
  const { calls, untidy } = watchStack(core, memory);
  const { access, verified } = start(calls, { ...wide, counted });
  const secret = calls.exportSeatSecret(verified, access, 0);
  calls.prepareVote(verified, secret);
  for (const choice of [0, 1])
    calls.vote(
      verified,
      secret,
      slots.map(() => choice),
    );
  expect([...untidy]).toEqual([]);
});

test("what is prepared serves one vote only", () => {
  const { access, verified } = start();
  const secret = core.exportSeatSecret(verified, access, 0);
  core.prepareVote(verified, secret);
  core.vote(verified, secret, [0]);
  expect(core.forgetPrepared()).toBe(false);

  core.prepareVote(verified, secret);
  expect(refusalOf(() => core.vote(verified, secret, [2]))).toBe("bad-choice");
  expect(core.forgetPrepared()).toBe(false);

  core.prepareVote(verified, secret);
  expect([core.forgetPrepared(), core.forgetPrepared()]).toEqual([true, false]);
});

test("the lean build lacks exactly what it leaves out", async () => {
  const exportsOf = async (name: string) =>
    WebAssembly.Module.exports(
      await WebAssembly.compile(readFileSync(new URL(import.meta.resolve(`#wasm/${name}_bg.wasm`)))),
    ).map((each) => each.name);
  const lean = await exportsOf("poll_lean");
  expect((await exportsOf("poll")).filter((name) => !lean.includes(name)).sort()).toEqual(LEFT_OUT);
});
