import pLimit from 'p-limit';

const AT_ONCE = 8;

/** Maps a few items at a time, so that thousands of templates do not flood AWX. After a failure it asks no more. */
export function fewAtATime<T, R>(items: readonly T[], ask: (item: T) => Promise<R>): Promise<R[]> {
  const limit = pLimit(AT_ONCE);
  const giveUp = (error: unknown): never => {
    limit.clearQueue();
    throw error;
  };
  return Promise.all(items.map((item) => limit(() => ask(item).catch(giveUp))));
}
