import type { Batch } from "./batch.ts";
import { type Credentials, checkCredentials, readCredentials } from "./credentials.ts";
import { checkSignature, readSignature } from "./proofs.ts";
import { messageBytes, readMessage } from "./reader.ts";
import type { Rule } from "./rules/rule.ts";
import { checkTerms, readTerms, type Terms } from "./terms.ts";
import { transcript } from "./transcript.ts";

export interface Manifest extends Terms {
  hash: Uint8Array;
  rules: Rule[];
  keys: Credentials;
}

/** Checks all but the size, which each mode bounds in its own way. */
export function checkManifest(batch: Batch, text: string): Manifest {
  const bytes = messageBytes(text);
  return readMessage(bytes, (reader) => {
    const statement = reader.encoded(() => {
      const id = reader.raw(16);
      const terms = readTerms(reader);
      return { id, terms, keys: readCredentials(reader, terms) };
    });
    const { id, terms, keys } = statement.value;
    const signed = transcript("manifest", { statement: statement.bytes });
    checkSignature(batch, signed, keys.organiser.key, readSignature(reader));
    batch.count("organiser's signature on the terms");
    checkTerms(terms);
    const rules = terms.questions.map(({ ruleFor }) => ruleFor(terms.seats));
    batch.count("questions with a valid rule and size", rules.length);
    checkCredentials(batch, id, terms, keys);
    return { ...terms, rules, keys, hash: transcript("manifest-hash", { manifest: bytes }).hash() };
  });
}
