import { checkFreeze } from "./freeze.ts";
import { G, type Point, type Term } from "./group.ts";
import { withoutClosers } from "./lanes.ts";
import { item } from "./lists.ts";
import { type Decision, hasQuorum, isOnMainLane, type Poll } from "./poll.ts";
import { checkDecryption, checkSignature, readSignature } from "./proofs.ts";
import { messageBytes, type Reader, readMessage } from "./reader.ts";
import type { RecordFile } from "./record-file.ts";
import { demand } from "./refusal.ts";
import { listHash, option, partHash, type Transcript, transcript, u8, u64 } from "./transcript.ts";

interface Share {
  hash: Uint8Array;
  closer: number;
  points: Point[];
}

interface Closing extends Poll {
  /** The freeze's part hash. */
  freeze: Uint8Array | undefined;
  shares: Share[];
}

/** Checks the freeze, the shares and the result, and gives what was opened, if anything. */
export function checkClosing(poll: Poll, { freeze, shares, result }: RecordFile): Decision | undefined {
  const { batch } = poll;
  const closing: Closing = {
    ...poll,
    freeze: freeze === null ? undefined : batch.part("freeze", () => checkFreeze(poll, freeze)),
    shares: [],
  };
  for (const [index, text] of shares.entries()) {
    closing.shares.push(batch.part(`share ${index + 1}`, () => checkShare(closing, text)));
  }
  return batch.part("result", () => {
    demand(result !== null || !poll.notices.cancel, "the cancellation has no seal");
    if (result === null) return undefined;
    return readMessage(messageBytes(result), (reader) => {
      const kind = reader.variant(["hidden", "seal", "counted"]);
      demand(kind === "seal" || kind === poll.manifest.mode, "it is for the other kind of poll");
      return kind === "seal" ? checkSeal(closing, reader) : checkOpening(closing, reader);
    });
  });
}

const basesOf = ({ votes }: Poll): Point[] => votes.entries.map((entry) => item(entry, 0));

function checkShare(closing: Closing, text: string): Share {
  const { batch, manifest, head, freeze, shares } = closing;
  demand(freeze, "there is no freeze");
  demand(hasQuorum(closing), "the turnout is below the quorum");
  demand(shares.length < manifest.threshold, "there are enough shares already");
  const bytes = messageBytes(text);
  return readMessage(bytes, (reader) => {
    const closer = reader.u8();
    const credential = manifest.keys.closers[closer];
    demand(credential, "there is no such closer");
    demand(!shares.some((share) => share.closer === closer), "the closer has shared already");
    const context = transcript("share", { manifest: manifest.hash, head, freeze, closer: u8(closer) });
    const points = checkDecryption(batch, reader, context, credential.key, basesOf(closing));
    batch.count("closers' proofs of decryption");
    return { hash: partHash(bytes), closer, points };
  });
}

/** The fields by which either kind of result covers the rest of the record. */
const covering = (label: string, { manifest, head, notices, freeze, shares }: Closing): Transcript =>
  transcript(label, {
    manifest: manifest.hash,
    head,
    notices: notices.hash,
    freeze: option(freeze),
    shares: listHash(shares.map(({ hash }) => hash)),
  });

function checkSeal(closing: Closing, reader: Reader): undefined {
  const { batch, manifest, notices } = closing;
  demand(notices.cancel, "it is a seal, but there is no cancellation");
  const signed = covering("seal", closing).and({ cancel: notices.cancel });
  checkSignature(batch, signed, manifest.keys.server.key, readSignature(reader));
  batch.count("server's seal on the cancelled record");
}

function checkOpening(closing: Closing, reader: Reader): Decision {
  const { batch, manifest, votes, shares } = closing;
  const byMainLane = isOnMainLane(closing);
  demand(!closing.notices.cancel, "a cancelled poll cannot be opened");
  demand(byMainLane || (shares.length > 0 && shares.length === manifest.threshold), "shares are missing");
  const context = covering("opening", closing).and({ time: u64(reader.time()) });
  const { plaintexts, ...decision } = votes.readOpening(reader);
  const serverParts = checkDecryption(batch, reader, context, manifest.keys.server.key, basesOf(closing));
  const equations = votes.entries.map((entry, q): Term[] => {
    const known = shares.map(({ closer, points }) => ({ position: closer + 1, point: item(points, q) }));
    const masked: Term[] = byMainLane ? [[1n, item(entry, 1)]] : withoutClosers(manifest, entry, known);
    return [...masked, [-1n, item(serverParts, q)], [-item(plaintexts, q), G]];
  });
  batch.claim("what it states is not what was decrypted", equations);
  batch.count("server's proof of decryption");
  batch.count(decision.totals ? "totals, decrypted again" : "outcomes, decrypted again", equations.length);
  return decision;
}
