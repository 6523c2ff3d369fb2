const MOST_IN_BATCH = 50;

export interface Waiting<Item, Result> {
  readonly item: Item;
  readonly resolve: (result: Result) => void;
  readonly reject: (error: unknown) => void;
}

/**
 * A call alone goes at once. Calls that arrive while one is under way share the next round trip.
 * `serve` settles each of a batch; if it throws, those that it has not settled fail.
 */
export function batching<Item, Result>(
  serve: (batch: readonly Waiting<Item, Result>[]) => Promise<void>,
): (item: Item) => Promise<Result> {
  const waiting: Waiting<Item, Result>[] = [];
  let serving = false;

  async function serveAll(): Promise<void> {
    serving = true;
    while (waiting.length > 0) {
      const batch = waiting.splice(0, MOST_IN_BATCH);
      await serve(batch).catch((error: unknown) => batch.forEach(({ reject }) => reject(error)));
    }
    serving = false;
  }

  return (item) =>
    new Promise((resolve, reject) => {
      waiting.push({ item, resolve, reject });
      if (!serving) void serveAll();
    });
}
