/**
 * Runs one poll's submissions one after another. Storage is safe without it, but all except one of those that
 * ran together would have to be verified again.
 */
export class Queues {
  readonly #last = new Map<string, Promise<unknown>>();

  inOrder<T>(poll: string, work: () => Promise<T>): Promise<T> {
    const result = (this.#last.get(poll) ?? Promise.resolve()).then(work);
    const settled: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.#last.get(poll) === settled && this.#last.delete(poll));
    this.#last.set(poll, settled);
    return result;
  }
}
