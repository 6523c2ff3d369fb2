/**
 * Runs one worker for each key at a time, and different keys side by side. A failed worker waits for the next wake.
 * A wake may bring the lane's `first` item, which saves its worker a read. A busy lane may be past it, and ignores it.
 */
export class Lanes<Key, Item = never> {
  readonly #running = new Map<Key, Promise<void>>();
  readonly #woken = new Set<Key>();
  readonly #work: (key: Key, first?: Item) => Promise<void>;
  readonly #onError: (error: unknown) => void;
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal, work: (key: Key, first?: Item) => Promise<void>, onError: (error: unknown) => void) {
    this.#signal = signal;
    this.#work = work;
    this.#onError = onError;
  }

  wake(key: Key, first?: Item): void {
    if (this.#signal.aborted) return;
    if (this.#running.has(key)) this.#woken.add(key);
    else this.#running.set(key, this.#run(key, first));
  }

  /** Resolves when the workers now running have ended. */
  async drained(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  async #run(key: Key, first: Item | undefined): Promise<void> {
    await this.#work(key, first).catch(this.#onError);
    // A wake during the work may be for a row that the worker has already missed.
    while (this.#woken.delete(key) && !this.#signal.aborted) await this.#work(key).catch(this.#onError);
    this.#running.delete(key);
  }
}
