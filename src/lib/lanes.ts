/** Runs one worker for each key at a time, and different keys side by side. A failed worker waits for the next wake. */
export class Lanes<Key> {
  readonly #running = new Map<Key, Promise<void>>();
  readonly #woken = new Set<Key>();
  readonly #work: (key: Key) => Promise<void>;
  readonly #onError: (error: unknown) => void;
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal, work: (key: Key) => Promise<void>, onError: (error: unknown) => void) {
    this.#signal = signal;
    this.#work = work;
    this.#onError = onError;
  }

  wake(key: Key): void {
    if (this.#signal.aborted) return;
    if (this.#running.has(key)) this.#woken.add(key);
    else this.#running.set(key, this.#run(key));
  }

  /** Resolves when the workers now running have ended. */
  async drained(): Promise<void> {
    await Promise.all(this.#running.values());
  }

  async #run(key: Key): Promise<void> {
    // A wake during the work may be for a row that the worker has already missed.
    do await this.#work(key).catch(this.#onError);
    while (this.#woken.delete(key) && !this.#signal.aborted);
    this.#running.delete(key);
  }
}
