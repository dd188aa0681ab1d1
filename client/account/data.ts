// What follows a member from device to device: one sealed value, replaced whole.

import { accountRoutes, MAX_DATA_BYTES } from "../../server/api/accounts.ts";
import { hasCode, TacitError } from "../errors.ts";
import type { Member } from "./member.ts";
import type { Pin } from "./pins.ts";

export interface AccountData {
  version: 1;
  pins: Pin[];
  /** By manifest hash. */
  polls: Record<string, KeptPoll>;
}

export interface KeptPoll {
  organiserLink?: string;
  /** By seat, the addresses of those whom the organiser hands a link. The server never sees them. */
  linkEmails?: Record<number, string>;
  /** The one head for which this member gives a closer's share. */
  closedHead?: string;
}

/** The highest revision that this device has read or written. It outlasts signing out. */
interface Seen {
  version: 1;
  revision: number;
}

/** Each conflict means that another device's change went through. */
const MAX_ATTEMPTS = 30;

/** New keys start again at revision 0. */
const seenKey = (member: Member): string => `account-${member.identity}`;

function noteRevision(member: Member, revision: number): Promise<void> {
  return member.device.store.update<Seen>(seenKey(member), (seen) => ({
    version: 1,
    revision: Math.max(revision, seen?.revision ?? 0),
  }));
}

export async function fetchData(member: Member): Promise<{ revision: number; data: AccountData }> {
  const { store, vault } = member.device;
  // Read first: another window's write may overtake an honest answer.
  const seen = (await store.get<Seen>(seenKey(member)))?.revision ?? 0;
  const { revision, data: sealed = "" } = await member.call(accountRoutes.readData, {});
  if (revision < seen) {
    throw new TacitError(
      "data-rolled-back",
      `the server offers revision ${revision} of your account's data, but this device has seen revision ${seen}`,
    );
  }
  if (revision === 0) return { revision, data: { version: 1, pins: [], polls: {} } };

  const data: AccountData = JSON.parse(await vault.openData(sealed, member.keys.secrets.data, revision));
  if (data.version !== 1)
    throw new TacitError("unknown-version", "your account's data was saved by a newer Tacit");
  if (revision > seen) await noteRevision(member, revision);
  return { revision, data };
}

export async function editData<T>(member: Member, edit: (data: AccountData) => T): Promise<T> {
  for (let attempt = 1; ; attempt++) {
    const { revision, data } = await fetchData(member);
    const before = JSON.stringify(data);
    const answer = edit(data);
    const after = JSON.stringify(data);
    try {
      if (after !== before) await storeData(member, revision + 1, after);
      return answer;
    } catch (error) {
      if (!hasCode(error, "stale-data") || attempt === MAX_ATTEMPTS) throw error;
    }
  }
}

async function storeData(member: Member, revision: number, json: string): Promise<void> {
  if (new TextEncoder().encode(json).length > MAX_DATA_BYTES) {
    throw new TacitError("oversized", `an account holds at most ${MAX_DATA_BYTES / 2 ** 20} MB of data`);
  }
  const data = await member.device.vault.sealData(json, member.keys.secrets.data, revision);
  await member.call(accountRoutes.writeData, { revision, data });
  await noteRevision(member, revision);
}
