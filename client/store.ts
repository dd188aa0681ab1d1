/** What a device remembers: JSON values by key. */
export interface Store {
  /** Whether values outlive this page or process. */
  isDurable(): Promise<boolean>;
  get<T>(key: string): Promise<T | undefined>;
  /** Replaces the value in one step, even against other tabs and processes. `undefined` removes it. */
  update<T>(key: string, change: (value: T | undefined) => T | undefined): Promise<void>;
}

export function memoryStore(): Store {
  const values = new Map<string, unknown>();
  const read = <T>(key: string): T | undefined => structuredClone(values.get(key)) as T | undefined;
  return {
    isDurable: async () => false,
    get: async (key) => read(key),
    update: async (key, change) => void values.set(key, change(read(key))),
  };
}
