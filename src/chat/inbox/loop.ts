import { Lanes } from '../../lib/lanes.js';
import { repeat } from '../../lib/waiting.js';
import { isConflict, isOutage } from '../../store/errors.js';
import { findNextUpdate, listWaitingSenders } from '../../store/inbox.js';
import type { ChatContext } from '../context.js';
import { giveUpOnUpdate, handleUpdate } from '../dialogue/update.js';

const TRIES = 3;

/** Handles each person's updates one at a time, in order, and different people side by side. */
export async function runInboxLoop(context: ChatContext, signal: AbortSignal, tickMs: number): Promise<void> {
  const { store, log } = context;
  /** By update. A lost connection adds little here, since it fails the next read before it can fail the handling. */
  const failures = new Map<number, number>();
  const onError = (err: unknown): void => log.warn({ err }, 'the inbox will try again');

  async function handleUpdatesOf(sender: number): Promise<void> {
    while (!signal.aborted) {
      const pending = await findNextUpdate(store.db, sender);
      if (!pending) return;
      const failed = failures.get(pending.id) ?? 0;
      try {
        if (failed < TRIES) await handleUpdate(context, pending);
        else await giveUpOnUpdate(context, pending);
        failures.delete(pending.id);
      } catch (err) {
        if (isConflict(err)) continue;
        if (!isOutage(err)) failures.set(pending.id, failed + 1);
        throw err;
      }
    }
  }

  const lanes = new Lanes(signal, handleUpdatesOf, onError);
  const wake = (sender: number): void => lanes.wake(sender);
  const scan = async (): Promise<void> => (await listWaitingSenders(store.db)).forEach(wake);
  const scanNow = (): void => void scan().catch(onError);

  store.committed.on('inbox', wake).on('elsewhere', scanNow);
  await repeat(tickMs, signal, scan, onError);
  store.committed.off('inbox', wake).off('elsewhere', scanNow);
  await lanes.drained();
}
