import { TacitError } from "../errors.ts";
import type { Store } from "../store.ts";

/** All that a device keeps of being signed in. It opens nothing once the server has ended the session. */
export interface SignIn {
  deviceKey: string;
  /** Only outside a browser. */
  cookie?: string;
}

interface SignIns {
  version: 1;
  /** By origin. */
  servers: Record<string, SignIn>;
}

const KEY = "sign-ins";

function orEmpty(stored: SignIns | undefined): SignIns {
  if (stored && stored.version !== 1) {
    throw new TacitError("unknown-version", "this device's sign-in was saved by a newer Tacit");
  }
  return stored ?? { version: 1, servers: {} };
}

export const originOf = (server: string): string => new URL(server).origin;

export async function readSignIn(store: Store, server: string): Promise<SignIn | undefined> {
  return orEmpty(await store.get<SignIns>(KEY)).servers[originOf(server)];
}

export async function signedInServers(store: Store): Promise<string[]> {
  return Object.keys(orEmpty(await store.get<SignIns>(KEY)).servers);
}

export function saveSignIn(store: Store, server: string, signIn: SignIn): Promise<void> {
  return store.update<SignIns>(KEY, (stored) => ({
    version: 1,
    servers: { ...orEmpty(stored).servers, [originOf(server)]: signIn },
  }));
}

/** Leaves alone a newer sign-in, which another window may have made. */
export function forgetSignIn(store: Store, server: string, { deviceKey }: SignIn): Promise<void> {
  return store.update<SignIns>(KEY, (stored) => {
    const signIns = orEmpty(stored);
    if (signIns.servers[originOf(server)]?.deviceKey === deviceKey) delete signIns.servers[originOf(server)];
    return signIns;
  });
}
