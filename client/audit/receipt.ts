import { equalBytes } from "@noble/curves/utils.js";
import { headAfterStub } from "./counted/chain.ts";
import type { Voted } from "./poll.ts";
import { checkSignature, readSignature } from "./proofs.ts";
import { messageBytes, type Reader, readMessage } from "./reader.ts";
import { demand } from "./refusal.ts";
import { transcript } from "./transcript.ts";

/** What a receipt of either kind comes down to: this is the head after so many votes. */
interface Promised {
  votes: number;
  head: Uint8Array;
}

const readStepReceipt = (reader: Reader): Promised => ({ votes: reader.u32(), head: reader.hash() });

const readBallotReceipt = (reader: Reader): Promised => ({
  votes: reader.u32() + 1,
  head: headAfterStub(reader.hash(), reader.u16(), reader.hash()),
});

export function checkReceipt({ batch, manifest, votes }: Voted, text: string): void {
  const [label, read] =
    manifest.mode === "hidden" ? ["receipt", readStepReceipt] : ["ballot-receipt", readBallotReceipt];
  const promised = readMessage(messageBytes(text), (reader) => {
    const statement = reader.encoded(() => read(reader));
    const signed = transcript(label, { manifest: manifest.hash, statement: statement.bytes });
    checkSignature(batch, signed, manifest.keys.server.key, readSignature(reader));
    return statement.value;
  });
  const head = votes.heads[promised.votes];
  demand(head && equalBytes(head, promised.head), "the record does not hold the vote that it is for");
  batch.count("receipt for a vote in this record");
}
