import { domainToASCII } from "node:url";

const ATOM = String.raw`[^\s\p{C}<>()[\]\\",;:@.]+`;
const LABEL = String.raw`[\p{L}\p{M}\p{N}-]+`;
const BARE_ADDRESS = new RegExp(String.raw`^${ATOM}(\.${ATOM})*@${LABEL}(\.${LABEL})*$`, "u");

/** True of one bare address, which no mail program could read as a list, a name or another header. */
export function isOneAddress(text: string): boolean {
  // "=?" starts an encoded word, which some programs decode even inside an address.
  return text.length <= 254 && BARE_ADDRESS.test(text) && !text.includes("=?");
}

/** The same for every way of writing one address. */
export function canonicalAddress(address: string): string {
  const [local, domain = ""] = address.normalize().toLowerCase().split("@");
  return `${local}@${domainToASCII(domain) || domain}`;
}
