/** Why a record is not valid, and in which of its parts. */
export class Refusal extends Error {
  constructor(
    reason: string,
    public place?: string,
  ) {
    super(reason);
  }
}

export function demand(condition: unknown, reason: string): asserts condition {
  if (!condition) throw new Refusal(reason);
}

/** Runs `work`, and gives the place to any refusal that has none yet. */
export function within<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) error.place ??= place;
    throw error;
  }
}
