import { ModelFault } from './fault.js';

export type Semaphore = <Result>(work: () => Promise<Result>, signal: AbortSignal) => Promise<Result>;

/** Runs so many pieces of work at once, and the rest in order of arrival. One that is aborted leaves the queue. */
export function createSemaphore(places: number, maxWaiting: number): Semaphore {
  const waiting = new Set<() => void>();
  let free = places;

  function turn(signal: AbortSignal): Promise<void> {
    if (waiting.size >= maxWaiting) throw new ModelFault('unavailable', `${maxWaiting} calls are waiting already`);
    return new Promise((resolve, reject) => {
      waiting.add(resolve);
      signal.addEventListener('abort', () => {
        if (waiting.delete(resolve)) reject(new ModelFault('timeout', 'the call did not get its turn'));
      });
    });
  }

  return async (work, signal) => {
    if (free > 0) free -= 1;
    else await turn(signal);
    try {
      return await work();
    } finally {
      const [next] = waiting;
      if (next) {
        waiting.delete(next);
        next();
      } else {
        free += 1;
      }
    }
  };
}
