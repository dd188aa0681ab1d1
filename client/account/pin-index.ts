import { nameKey } from "../roster/text.ts";
import type { Pin } from "./pins.ts";

/** Finds pins without a search, since every person in a large poll is compared with them. */
export class PinIndex {
  readonly #byAccount = new Map<string, Pin>();
  readonly #byEmail = new Map<string, Set<Pin>>();
  readonly #byName = new Map<string, Set<Pin>>();

  constructor(readonly pins: Pin[]) {
    for (const pin of pins) this.enter(pin);
  }

  /** Call it again whenever the pin gains a name or an address. */
  enter(pin: Pin): void {
    const file = (map: Map<string, Set<Pin>>, key: string): void =>
      void map.set(key, (map.get(key) ?? new Set<Pin>()).add(pin));
    this.#byAccount.set(pin.account, pin);
    for (const email of pin.emails) file(this.#byEmail, email);
    for (const name of [pin.name, ...pin.otherNames]) file(this.#byName, nameKey(name));
  }

  ofAccount(account: string): Pin | undefined {
    return this.#byAccount.get(account);
  }

  withEmail(email: string | undefined): Pin[] {
    return email === undefined ? [] : [...(this.#byEmail.get(email) ?? [])];
  }

  knownAs(name: string | undefined): Pin[] {
    return name === undefined ? [] : [...(this.#byName.get(nameKey(name)) ?? [])];
  }
}
