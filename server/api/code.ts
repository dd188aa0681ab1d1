import { hex } from "@scure/base";
import { z } from "zod";

/** Beside the document in the build, and at the top of the site. */
export const CODE_LIST = "code.json";
export const DOCUMENT = "index.html";

const digest = z.string().regex(/^[0-9a-f]{64}$/);

/** Every file of the web app, with its SHA-256 before compression. */
export const codeList = z.object({
  version: z.literal(1),
  hash: digest,
  files: z
    .array(z.object({ name: z.string().regex(/^(index\.html|assets\/\w[\w.-]*)$/), sha256: digest }))
    .min(1),
});

export type CodeList = z.infer<typeof codeList>;

export async function sha256(bytes: BufferSource): Promise<string> {
  return hex.encode(new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)));
}

/** The one hash is over what `sha256sum` would print, in an order that no locale changes. */
export async function listCode(unsorted: CodeList["files"]): Promise<CodeList> {
  const files = unsorted.toSorted((one, other) => (one.name < other.name ? -1 : 1));
  const lines = files.map((file) => `${file.sha256}  ${file.name}\n`);
  return { version: 1, hash: await sha256(new TextEncoder().encode(lines.join(""))), files };
}
