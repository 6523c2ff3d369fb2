import { Lanes } from '../../lib/lanes.js';
import { repeat } from '../../lib/waiting.js';
import { nextUpdate, waitingSenders, type PendingUpdate } from '../../store/inbox.js';
import { isConflict, isOutage } from '../../store/store.js';
import type { ChatContext } from '../context.js';
import { giveUpOnUpdate, handleUpdate } from '../dialogue/update.js';

const TRIES = 3;

/** Handles each person's updates one at a time, in order, and different people side by side. */
export async function processInbox(context: ChatContext, signal: AbortSignal, tickMs: number): Promise<void> {
  const { store, log } = context;
  /** By update. A lost connection adds little here, since it fails the next read before it can fail the handling. */
  const failures = new Map<number, number>();
  const onError = (err: unknown): void => log.warn({ err }, 'the inbox will try again');

  async function drain(sender: number, first?: PendingUpdate): Promise<void> {
    for (let known = first; !signal.aborted; known = undefined) {
      const pending = known ?? (await nextUpdate(store.db, sender));
      if (!pending) return;
      const failed = failures.get(pending.id) ?? 0;
      try {
        await (failed < TRIES ? handleUpdate : giveUpOnUpdate)(context, pending);
      } catch (err) {
        if (isConflict(err)) continue;
        if (!isOutage(err)) failures.set(pending.id, failed + 1);
        throw err;
      }
      if (failed >= TRIES) log.error({ seq: pending.item.seq }, 'gave up on an update');
      failures.delete(pending.id);
      if (!pending.more) return;
    }
  }

  const lanes = new Lanes(signal, drain, onError);
  const wake = (next: PendingUpdate): void => lanes.wake(next.item.sender, next);
  const scan = async (): Promise<void> => (await waitingSenders(store.db)).forEach((sender) => lanes.wake(sender));
  const scanNow = (): void => void scan().catch(onError);

  store.committed.on('inbox', wake).on('elsewhere', scanNow);
  await repeat(tickMs, signal, scan, onError);
  store.committed.off('inbox', wake).off('elsewhere', scanNow);
  await lanes.drained();
}
