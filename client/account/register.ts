// What an emailed link leads to: a new account, or a new password for an old one.

import type { AccountKeys } from "#wasm/vault.js";
import {
  accountRoutes,
  type Credentials,
  LINK_PATHS,
  type LinkPurpose,
  type Lock,
  linkToken,
} from "../../server/api/accounts.ts";
import type { Device } from "../device.ts";
import { TacitError } from "../errors.ts";
import { call } from "../http.ts";
import { readEmail, readName } from "./input.ts";
import { createKeys, credentialsOf, lockWith, newRecovery, passwordUnlock } from "./keys.ts";
import type { Member } from "./member.ts";
import { beginSession, type PasswordEntry } from "./sign-in.ts";
import { requireStrongPassword } from "./strength.ts";

export interface EmailedLink {
  server: string;
  token: string;
  email: string;
  /** The account that has this address. */
  account?: string;
}

export interface Enrolled {
  member: Member;
  /** To be shown once. Nothing keeps it. */
  recoveryCode: string;
}

export async function askForLink(server: string, purpose: LinkPurpose, email: string): Promise<void> {
  await call({ server }, accountRoutes.askForLink, { purpose, email: readEmail(email) });
}

/** Asks the server whose link this is, which does not use it up. */
export async function openEmailedLink(purpose: LinkPurpose, text: string): Promise<EmailedLink> {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (!url?.protocol.match(/^https?:$/) || url.pathname.replace(/\/$/, "") !== LINK_PATHS[purpose]) {
    throw new TacitError("wrong-link", `this is not the link from Tacit's email to ${purpose}`);
  }
  // A mail program may leave punctuation on the end.
  const token = linkToken.safeParse(url.hash.match(/^#(\w*)/)?.[1]).data;
  if (!token) throw new TacitError("link-expired", "this link is cut off or damaged");
  const server = url.origin;
  return { server, token, ...(await call({ server }, accountRoutes.readLink, { token, purpose })) };
}

export async function register(
  device: Device,
  { server, token, email }: EmailedLink,
  entry: PasswordEntry & { name: string },
): Promise<Enrolled> {
  const name = readName(entry.name);
  await requireStrongPassword(entry.password, [email, name]);
  const keys = await createKeys(device, crypto.randomUUID(), email);
  const { recoveryCode, ...locks } = await newLocks(device, server, keys, entry.password);
  const member = await beginSession(device, server, keys, entry, (at, session) =>
    call(at, accountRoutes.register, { token, name, credentials: credentialsOf(keys), ...locks, session }),
  );
  return { member, recoveryCode };
}

/** Without `recoveryCode` the account gets new keys, and all that the old ones held is lost. */
export async function resetPassword(
  device: Device,
  link: EmailedLink,
  entry: PasswordEntry & { recoveryCode: string | undefined },
): Promise<Enrolled> {
  const { server, token, email } = link;
  const { keys, by } =
    entry.recoveryCode === undefined
      ? await replacementKeys(device, link)
      : await recoveredKeys(device, link, entry.recoveryCode);
  await requireStrongPassword(entry.password, [email]);
  const { recoveryCode, ...locks } = await newLocks(device, server, keys, entry.password);
  const member = await beginSession(device, server, keys, entry, (at, session) =>
    call(at, accountRoutes.reset, { token, by, ...locks, session }),
  );
  return { member, recoveryCode };
}

interface ResetKeys {
  keys: AccountKeys;
  by: { login: string } | { credentials: Credentials };
}

async function replacementKeys(device: Device, { account, email }: EmailedLink): Promise<ResetKeys> {
  if (!account) throw new TacitError("link-expired", "this address no longer has an account");
  const keys = await createKeys(device, account, email);
  return { keys, by: { credentials: credentialsOf(keys) } };
}

async function recoveredKeys(
  { vault }: Device,
  { server, token }: EmailedLink,
  code: string,
): Promise<ResetKeys> {
  const { login, wrapping } = await vault.recoveryUnlock(code);
  const wrapped = await call({ server }, accountRoutes.keysByRecovery, { token, login });
  return { keys: await vault.unwrapKeys(wrapped.keys, wrapping), by: { login } };
}

async function newLocks(
  device: Device,
  server: string,
  keys: AccountKeys,
  password: string,
): Promise<{ password: Lock; recovery: Lock; recoveryCode: string }> {
  const unlock = await passwordUnlock(device, server, keys.email, password);
  const { code, lock } = await newRecovery(device, keys);
  return { password: await lockWith(device, keys, unlock), recovery: lock, recoveryCode: code };
}
