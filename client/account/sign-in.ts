import type { AccountKeys } from "#wasm/vault.js";
import { accountRoutes, type NewSession } from "../../server/api/accounts.ts";
import type { Device } from "../device.ts";
import { call, type Destination } from "../http.ts";
import { readEmail } from "./input.ts";
import { lockWith, passwordUnlock } from "./keys.ts";
import { Member } from "./member.ts";
import { type SignIn, saveSignIn } from "./sign-ins.ts";

export interface PasswordEntry {
  password: string;
  /** Whether this device stays signed in for 90 days from its last use. The default is yes. */
  remember?: boolean;
}

export async function signIn(
  device: Device,
  server: string,
  entry: PasswordEntry & { email: string },
): Promise<Member> {
  const email = readEmail(entry.email);
  const { login, wrapping } = await passwordUnlock(device, server, email, entry.password);
  const wrapped = await call({ server }, accountRoutes.keysByPassword, { email, login });
  const keys = await device.vault.unwrapKeys(wrapped.keys, wrapping);
  return beginSession(device, server, keys, entry, (at, session) =>
    call(at, accountRoutes.signIn, { email, login, session }),
  );
}

/** Wraps the keys under a new device key. `send` makes whichever request opens the session. */
export async function beginSession(
  device: Device,
  server: string,
  keys: AccountKeys,
  { remember = true }: PasswordEntry,
  send: (at: Destination, session: NewSession) => Promise<{ name: string }>,
): Promise<Member> {
  const { store, vault } = device;
  const signIn: SignIn = { deviceKey: await vault.exportNewKey() };
  const unlock = await vault.deviceUnlock(signIn.deviceKey);
  // A browser that blocks storage usually blocks cookies with it.
  const kind = !(await store.isDurable()) ? "page" : remember ? "remembered" : "browser";
  const onCookie = (cookie: string): void => {
    signIn.cookie = cookie;
  };
  const { name } = await send({ server, onCookie }, { kind, device: await lockWith(device, keys, unlock) });
  await saveSignIn(store, server, signIn);
  return new Member(device, server, name, keys, { ...signIn, login: unlock.login });
}
