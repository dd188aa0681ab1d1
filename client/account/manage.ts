import type { Unlock } from "#wasm/vault.js";
import { accountRoutes } from "../../server/api/accounts.ts";
import { hasCode, isTransient } from "../errors.ts";
import { lockWith, newRecovery, passwordUnlock } from "./keys.ts";
import type { Member } from "./member.ts";
import { requireStrongPassword } from "./strength.ts";

function unlockOf({ device, server, email }: Member, password: string): Promise<Unlock> {
  return passwordUnlock(device, server, email, password);
}

/** Signs out every other device. */
export async function changePassword(member: Member, current: string, replacement: string): Promise<void> {
  await requireStrongPassword(replacement, [member.email, member.name]);
  const { login } = await unlockOf(member, current);
  const password = await lockWith(member.device, member.keys, await unlockOf(member, replacement));
  await member.call(accountRoutes.changePassword, { login, password });
}

/** Returns the new code. The old one stops working. */
export async function replaceRecoveryCode(member: Member, password: string): Promise<string> {
  const { login } = await unlockOf(member, password);
  const { code, lock } = await newRecovery(member.device, member.keys);
  await member.call(accountRoutes.changeRecovery, { login, recovery: lock });
  return code;
}

/** Works offline too, since nobody can use the session without this device's key. */
export async function signOut(member: Member): Promise<void> {
  try {
    await member.call(accountRoutes.signOut, { everywhere: false });
  } catch (error) {
    if (!isTransient(error) && !hasCode(error, "signed-out")) throw error;
  } finally {
    await member.forget();
  }
}

export async function signOutEverywhere(member: Member): Promise<void> {
  await member.call(accountRoutes.signOut, { everywhere: true });
  await member.forget();
}

export async function deleteAccount(member: Member, password: string): Promise<void> {
  await member.call(accountRoutes.delete, { login: (await unlockOf(member, password)).login });
  await member.forget();
}
