import { setMaxListeners } from 'node:events';
import { setTimeout } from 'node:timers/promises';

/** Waits, or returns at once when the signal aborts. Any number of waits may share a signal. */
export async function wait(ms: number, signal: AbortSignal): Promise<void> {
  setMaxListeners(0, signal);
  await setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

/** Runs `work` again and again, `ms` apart, until the signal aborts. */
export async function repeat(
  ms: number,
  signal: AbortSignal,
  work: () => Promise<void>,
  onError: (error: unknown) => void,
): Promise<void> {
  while (!signal.aborted) {
    await work().catch(onError);
    await wait(ms, signal);
  }
}

/** How long to wait before the next try: `firstMs` when `failures` is 0, then doubled each time, up to `longestMs`. */
export function backoffMs(failures: number, firstMs: number, longestMs: number): number {
  return Math.min(firstMs * 2 ** failures, longestMs);
}
