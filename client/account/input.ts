import { emailAddress, MAX_NAME_LENGTH, personName } from "../../server/api/accounts.ts";
import { TacitError } from "../errors.ts";

export function readEmail(text: string): string {
  const email = emailAddress.safeParse(text).data;
  if (email === undefined) throw new TacitError("bad-email", "this is not an email address");
  return email;
}

export function readName(text: string): string {
  const name = personName.safeParse(text).data;
  if (name !== undefined) return name;
  throw new TacitError("bad-name", `a name is one line of 1 to ${MAX_NAME_LENGTH} visible characters`);
}
