import type { Courier } from '../../domain/chat/channel.js';
import { Lanes } from '../../lib/lanes.js';
import { SECOND } from '../../lib/time.js';
import { repeat, wait } from '../../lib/waiting.js';
import type { RunsContext } from '../../runs/context.js';
import { findNextOutgoing, listWaitingLanes, markSent, messageLane, type SentNotice } from '../../store/outbox.js';
import { deliver, type DeliveryContext } from './delivery.js';

/** At shutdown, what is still unsent after this long waits for the next start. */
const FLUSH_MS = 3 * SECOND;

/** Sends every notice at least once, in order for each chat, and different chats side by side. */
export class OutboxLoop {
  readonly #context: DeliveryContext;
  readonly #stop = new AbortController();
  readonly #lanes: Lanes<string>;
  /** Sent but not yet recorded, so that a database outage in between repeats no message. */
  readonly #unrecorded = new Map<string, SentNotice>();
  readonly #inFlight = new Map<string, (() => void)[]>();

  constructor(
    { store, now, log, mask }: Pick<RunsContext, 'store' | 'now' | 'log' | 'mask'>,
    courier: Courier,
    tickMs: number,
  ) {
    this.#context = { store, now, log, mask, courier, tickMs, signal: this.#stop.signal, moved: new Set() };
    this.#lanes = new Lanes(this.#stop.signal, (lane) => this.#sendLane(lane), this.#onError);
  }

  readonly sendSettled = (chat: number): Promise<void> => {
    const waiters = this.#inFlight.get(messageLane(chat));
    return waiters ? new Promise((resolve) => waiters.push(resolve)) : Promise.resolve();
  };

  /** Runs until `producers` have ended, and then a little longer, to send what they left. */
  async run(producers: Promise<unknown>): Promise<void> {
    const { store, tickMs, signal } = this.#context;
    const wake = (lane: string): void => this.#lanes.wake(lane);
    // Only this finds edits. By then a run's quick moves have become one edit, which competes with no answer.
    const scan = async (): Promise<void> => (await listWaitingLanes(store.db)).forEach(wake);
    const scanNow = (): void => void scan().catch(this.#onError);

    store.committed.on('outbox', wake).on('elsewhere', scanNow);
    const scanning = repeat(tickMs, signal, scan, this.#onError);
    await Promise.allSettled([producers]);
    await Promise.race([this.#lanes.drained(), wait(FLUSH_MS, signal)]);
    this.#stop.abort();
    store.committed.off('outbox', wake).off('elsewhere', scanNow);
    await Promise.all([scanning, this.#lanes.drained()]);
  }

  async #sendLane(lane: string): Promise<void> {
    const { store, signal } = this.#context;
    await this.#recordSent(lane);
    while (!signal.aborted) {
      const outgoing = await findNextOutgoing(store.db, lane);
      if (!outgoing) return;
      this.#setInFlight(lane, true);
      try {
        const messageId = await deliver(this.#context, outgoing, (waiting) => this.#setInFlight(lane, !waiting));
        this.#unrecorded.set(lane, { ids: outgoing.ids, messageId });
        await this.#recordSent(lane);
      } finally {
        this.#setInFlight(lane, false);
      }
    }
  }

  async #recordSent(lane: string): Promise<void> {
    const sent = this.#unrecorded.get(lane);
    if (sent) await markSent(this.#context.store.db, sent);
    this.#unrecorded.delete(lane);
  }

  #setInFlight(lane: string, flying: boolean): void {
    for (const resolve of this.#inFlight.get(lane) ?? []) resolve();
    if (flying) this.#inFlight.set(lane, []);
    else this.#inFlight.delete(lane);
  }

  readonly #onError = (err: unknown): void => {
    if (!this.#stop.signal.aborted) this.#context.log.warn({ err }, 'the outbox will try again');
  };
}
