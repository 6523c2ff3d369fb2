import { Lanes } from '../../lib/lanes.js';
import { repeat } from '../../lib/waiting.js';
import { isConflict, isOutage } from '../../store/errors.js';
import { findNextUpdate, listPendingUpdates, listWaitingSenders, type PendingUpdate } from '../../store/inbox.js';
import type { ChatContext } from '../context.js';
import { isStop } from '../dialogue/classify.js';
import { giveUpOnUpdate, handleUpdate } from '../dialogue/update.js';

const TRIES = 3;

/**
 * Handles each person's updates one at a time, in order, and different people side by side. Those that stop something
 * have a lane of their own, so that they overtake a message that waits for the model or for AWX.
 */
export async function runInboxLoop(context: ChatContext, signal: AbortSignal, tickMs: number): Promise<void> {
  const { store, log } = context;
  /** By update. A lost connection adds little here, since it fails the next read before it can fail the handling. */
  const failures = new Map<number, number>();
  const onError = (err: unknown): void => log.warn({ err }, 'the inbox will try again');

  async function handle(pending: PendingUpdate, earlier: readonly PendingUpdate[]): Promise<void> {
    const failed = failures.get(pending.id) ?? 0;
    try {
      if (failed < TRIES) await handleUpdate(context, pending, earlier);
      else await giveUpOnUpdate(context, pending);
      failures.delete(pending.id);
    } catch (err) {
      if (isConflict(err)) return;
      if (!isOutage(err)) failures.set(pending.id, failed + 1);
      throw err;
    }
  }

  async function handleOrdinaryUpdates(sender: number): Promise<void> {
    while (!signal.aborted) {
      const next = await findNextUpdate(store.db, sender);
      // Nothing overtakes a stop: a /resume must not come before its /pause.
      if (!next || isStop(next.item)) return;
      await handle(next, []);
    }
  }

  async function handleStops(sender: number): Promise<void> {
    while (!signal.aborted) {
      const pending = await listPendingUpdates(store.db, sender);
      const next = pending.find(({ item }) => isStop(item));
      if (!next) return;
      await handle(next, pending.slice(0, pending.indexOf(next)));
      ordinary.wake(sender);
    }
  }

  const ordinary = new Lanes(signal, handleOrdinaryUpdates, onError);
  const stops = new Lanes(signal, handleStops, onError);
  const wake = (sender: number): void => [stops, ordinary].forEach((lanes) => lanes.wake(sender));
  const scan = async (): Promise<void> => (await listWaitingSenders(store.db)).forEach(wake);
  const scanNow = (): void => void scan().catch(onError);

  store.committed.on('inbox', wake).on('elsewhere', scanNow);
  await repeat(tickMs, signal, scan, onError);
  store.committed.off('inbox', wake).off('elsewhere', scanNow);
  await Promise.all([stops.drained(), ordinary.drained()]);
}
