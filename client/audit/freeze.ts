import { equalBytes } from "@noble/curves/utils.js";
import { item } from "./lists.ts";
import { hasQuorum, isOnMainLane, type Poll } from "./poll.ts";
import { checkSignature, readSignature } from "./proofs.ts";
import { messageBytes, type Reader, readMessage } from "./reader.ts";
import { demand } from "./refusal.ts";
import { partHash, transcript, u8 } from "./transcript.ts";

const CLOSE_REQUEST = 2;

/** Gives the freeze's part hash. */
export function checkFreeze(poll: Poll, text: string): Uint8Array {
  const { batch, manifest } = poll;
  demand(!isOnMainLane(poll), "a poll that opens by its main lane has no freeze");
  demand(hasQuorum(poll) || !poll.notices.cancel, "a poll that ended without a quorum cannot be cancelled");
  const bytes = messageBytes(text);
  readMessage(bytes, (reader) => {
    const statement = reader.encoded(() => checkStatement(poll, reader)).bytes;
    const label = manifest.mode === "counted" ? "counted-freeze" : "freeze";
    const signed = transcript(label, { manifest: manifest.hash, statement });
    checkSignature(batch, signed, manifest.keys.server.key, readSignature(reader));
  });
  batch.count("server's statement that voting ended");
  return partHash(bytes);
}

function checkStatement(poll: Poll, reader: Reader): void {
  const { batch, manifest, votes } = poll;
  demand(reader.u32() === votes.heads.length - 1, "it is for another number of votes");
  demand(equalBytes(reader.hash(), poll.head), "it is for another head");
  demand(equalBytes(reader.hash(), poll.notices.hash), "it is for other notices");
  const time = reader.time();
  const request = reader.option(() => readSignature(reader));
  if (request) {
    demand(manifest.closesEarly, "this poll cannot be closed on request");
    const signed = transcript("request", { manifest: manifest.hash, statement: u8(CLOSE_REQUEST) });
    checkSignature(batch, signed, manifest.keys.organiser.key, request, "the request to close does not hold");
    batch.count("organiser's request to close");
  } else {
    demand(isDue(poll, time), "the poll was not yet due");
  }
  if (manifest.mode === "counted") {
    const sums = votes.entries.flat();
    reader.exactly(sums.length, "sums", (index) =>
      demand(reader.point().equals(item(sums, index)), "its sums are not those of the ballots"),
    );
    batch.count("encrypted sums, added up again", votes.entries.length);
  }
}

function isDue({ manifest, votes, notices }: Poll, time: number): boolean {
  const remaining = manifest.seats.length - notices.aside.size;
  // In a counted poll, a seat that has voted may still vote again.
  const nobodyIsAwaited = manifest.mode === "hidden" && votes.voters.size === remaining;
  const isPastDeadline = notices.deadline !== undefined && time >= notices.deadline;
  return nobodyIsAwaited || remaining < manifest.quorum || isPastDeadline;
}
