import type { AccountKeys, Unlock } from "#wasm/vault.js";
import { accountRoutes, type Credentials, type Lock } from "../../server/api/accounts.ts";
import type { Device } from "../device.ts";
import { call } from "../http.ts";

function fromHex(text: string): Uint8Array {
  return Uint8Array.from(text.match(/[\da-f]{2}/g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** The 16 bytes of an account's id. */
export const accountBytes = (account: string): Uint8Array => fromHex(account);

export async function createKeys(
  { core, vault }: Device,
  account: string,
  email: string,
): Promise<AccountKeys> {
  const secrets = {
    identity: await vault.exportNewKey(),
    seat: await vault.exportNewKey(),
    closer: await vault.exportNewKey(),
    data: await vault.exportNewKey(),
  };
  const endorse = (purpose: "seat" | "closer"): Promise<string> =>
    core.memberCredential(secrets[purpose], purpose, accountBytes(account), secrets.identity);
  const [seatCredential, closerCredential] = await Promise.all([endorse("seat"), endorse("closer")]);
  const { identity } = await core.memberOf(seatCredential, "seat");
  return { secrets, account, email, identity, seatCredential, closerCredential };
}

export function credentialsOf(keys: AccountKeys): Credentials {
  return { seat: keys.seatCredential, closer: keys.closerCredential };
}

export async function passwordUnlock(
  { vault }: Device,
  server: string,
  email: string,
  password: string,
): Promise<Unlock> {
  const { salt } = await call({ server }, accountRoutes.salt, {});
  // Keyboards differ in how they spell an accented letter.
  return vault.passwordUnlock(password.normalize("NFC"), email, fromHex(salt));
}

export async function lockWith({ vault }: Device, keys: AccountKeys, unlock: Unlock): Promise<Lock> {
  return { login: unlock.login, keys: await vault.wrapKeys(keys, unlock.wrapping) };
}

export async function newRecovery(device: Device, keys: AccountKeys): Promise<{ code: string; lock: Lock }> {
  const code = await device.vault.exportNewRecoveryCode();
  return { code, lock: await lockWith(device, keys, await device.vault.recoveryUnlock(code)) };
}
