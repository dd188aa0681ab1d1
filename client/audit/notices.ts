import type { Notices, Voted } from "./poll.ts";
import { checkSignature, type Key, readSignature } from "./proofs.ts";
import { messageBytes, type Reader, readMessage } from "./reader.ts";
import { demand } from "./refusal.ts";
import { listHash, partHash, transcript } from "./transcript.ts";

const MAX_EXTENSIONS = 100;

type Notice =
  { label: "extension"; deadline: number } | { label: "cancel" } | { label: "stand-aside"; seat: number };

function readNotice(reader: Reader): Notice {
  const label = reader.variant(["extension", "cancel", "stand-aside"]);
  if (label === "extension") return { label, deadline: reader.time() };
  return label === "cancel" ? { label } : { label, seat: reader.u16() };
}

export function checkNotices(poll: Voted, texts: string[]): Notices {
  const { batch, manifest, votes } = poll;
  const hashes: Uint8Array[] = [];
  const aside = new Set<number>();
  let { deadline } = manifest;
  let cancel: Uint8Array | undefined;
  let extensions = 0;

  /** Gives the key that must have signed it. */
  const apply = (notice: Notice, hash: Uint8Array): Key => {
    demand(!cancel, "it follows a cancellation");
    if (notice.label === "cancel") {
      cancel = hash;
      return manifest.keys.organiser.key;
    }
    hashes.push(hash);
    if (notice.label === "extension") {
      demand(deadline !== undefined && notice.deadline > deadline, "it does not move a deadline later");
      demand(++extensions <= MAX_EXTENSIONS, `there are more than ${MAX_EXTENSIONS} extensions`);
      deadline = notice.deadline;
      return manifest.keys.organiser.key;
    }
    const seat = manifest.keys.seats[notice.seat];
    demand(seat, "there is no such seat");
    demand(!votes.voters.has(notice.seat) && !aside.has(notice.seat), "the seat is not awaited");
    aside.add(notice.seat);
    return seat.key;
  };

  for (const [index, text] of texts.entries()) {
    batch.part(`notice ${index + 1}`, () => {
      const bytes = messageBytes(text);
      readMessage(bytes, (reader) => {
        const notice = reader.encoded(() => readNotice(reader));
        const signed = transcript(notice.value.label, { manifest: manifest.hash, statement: notice.bytes });
        checkSignature(batch, signed, apply(notice.value, partHash(bytes)), readSignature(reader));
      });
    });
  }
  batch.count("signed notices", texts.length);
  return { hash: listHash(hashes), aside, deadline, cancel };
}
