import { AwxError } from '../awx/awx.js';
import { MINUTE } from '../lib/time.js';
import { backoffMs } from '../lib/waiting.js';

const LONGEST_IN_TICKS = 10;

/** Spaces out the tries after a failure: doubling from one tick, or for as long as AWX asks. */
export class Backoff {
  readonly #tickMs: number;
  #failures = 0;
  #notBefore = 0;

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  get ready(): boolean {
    return performance.now() >= this.#notBefore;
  }

  failed(error: unknown): void {
    const asked = error instanceof AwxError ? Math.min(error.retryAfterMs ?? 0, MINUTE) : 0;
    this.rest(Math.max(asked, backoffMs(this.#failures, this.#tickMs, this.#tickMs * LONGEST_IN_TICKS)));
    this.#failures++;
  }

  succeeded(): void {
    this.#failures = 0;
  }

  rest(ms: number): void {
    this.#notBefore = performance.now() + ms;
  }
}
