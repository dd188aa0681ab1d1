import { Refused } from "../http/refusal.ts";
import type { Settings } from "../settings.ts";

export const registrationClosed = (): Refused =>
  new Refused(403, "registration-closed", "this server does not let this address register");

export function mayRegister({ registration }: Settings, email: string): boolean {
  if (typeof registration === "string") return registration === "open";
  return registration.includes(email) || registration.includes(email.slice(email.lastIndexOf("@")));
}

/** If it does, a refusal in the open would let anyone find out who is on the list. */
export function listsPeople({ registration }: Settings): boolean {
  return typeof registration !== "string" && registration.some((entry) => !entry.startsWith("@"));
}
