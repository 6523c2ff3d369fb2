import type { Api } from 'grammy';
import { z } from 'zod';
import type { Log } from '../lib/log.js';
import { wait } from '../lib/waiting.js';
import { ALLOWED_UPDATES, forGrammy, refusedWith, REMINDER_MS, retryDelayMs, throwIfTokenRejected } from './api.js';

export const POLL_SECONDS = 30;

/** For a server that answers at once with nothing new. */
const SHORTEST_IDLE_POLL_MS = 100;

const batch = z.array(z.unknown());
const numbered = z.object({ update_id: z.int() });

/** What takes the updates in our place. */
export type Rival = 'poller' | 'webhook';

interface Poller {
  readonly api: Api;
  readonly log: Log;
  readonly store: (updates: readonly unknown[]) => Promise<void>;
  readonly onConflict: (rival: Rival) => unknown;
}

/** Asking with a higher offset deletes updates for good, so the offset moves only once they are stored. */
export async function pollUpdates({ api, log, store, onConflict }: Poller, signal: AbortSignal): Promise<void> {
  let offset: number | undefined;
  let failures = 0;
  const toldAt = { poller: -Infinity, webhook: -Infinity };

  async function takeBatch(): Promise<void> {
    const startedAt = performance.now();
    const asked = { offset, timeout: POLL_SECONDS, allowed_updates: ALLOWED_UPDATES };
    const updates = batch.parse(await api.getUpdates(asked, forGrammy(signal)));
    await store(updates);
    // The last id and not the highest ever seen: after a quiet week Telegram starts again from a random one.
    const lastId = updates.flatMap((update) => numbered.safeParse(update).data?.update_id ?? []).at(-1);
    if (lastId !== undefined && lastId + 1 !== offset) offset = lastId + 1;
    else await wait(Math.max(0, startedAt + SHORTEST_IDLE_POLL_MS - performance.now()), signal);
  }

  /** A webhook is never deleted here: this process may be a stray copy, and the webhook the real deployment's. */
  async function handleConflict(error: unknown): Promise<void> {
    const rival = refusedWith(error, 409, /webhook/i) ? 'webhook' : 'poller';
    if (performance.now() - toldAt[rival] < REMINDER_MS) return;
    toldAt[rival] = performance.now();
    if (rival === 'webhook')
      log.error('This bot has a webhook. Set TELEGRAM_WEBHOOK_URL, or run interlock webhook delete');
    await onConflict(rival);
  }

  async function recover(error: unknown): Promise<void> {
    if (signal.aborted) return;
    throwIfTokenRejected(error);
    log.warn({ err: error }, 'Could not take updates from Telegram; they wait there');
    if (refusedWith(error, 409)) {
      await handleConflict(error).catch((err: unknown) => log.warn({ err }, 'Could not deal with a polling conflict'));
    }
    await wait(retryDelayMs(failures, error), signal);
    failures += 1;
  }

  while (!signal.aborted) {
    try {
      await takeBatch();
      failures = 0;
    } catch (error) {
      await recover(error);
    }
  }
}
