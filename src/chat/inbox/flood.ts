import type { IncomingUpdate } from '../../domain/chat/update.js';
import { MINUTE, SECOND } from '../../lib/time.js';
import { isStop } from '../dialogue/classify.js';

const BURST = 60;
const REFILL_MS = SECOND;
/** A group takes 20 of our messages a minute, and one person must leave some for the others. */
const COST_IN_GROUP = 4;
const STRANGERS_A_MINUTE = 20;
const SENDERS_COUNTED = 50;

/** `flood` is kept, and answered with a warning. */
export type Admission = 'keep' | 'flood' | 'drop';

export interface FloodCount {
  readonly dropped: number;
  /** For the first 50 senders. */
  readonly by_sender: Readonly<Record<string, number>>;
}

/** Decides which updates are stored, so that nobody can fill the log or delay others. The rest are counted. */
export class FloodLimiter {
  readonly #people = new Map<string, { tokens: number; at: number; mutedUntil: number }>();
  /** When each was last heard, oldest first. */
  readonly #strangers = new Map<number, number>();
  readonly #dropped = new Map<number, number>();
  #droppedInAll = 0;

  admit(update: IncomingUpdate, known: boolean, now: number): Admission {
    const { sender, place } = update;
    // Stops are counted apart, so that somebody who is ignored for a flood can still pause.
    const account = `${sender} ${isStop(update) ? 'stops' : 'others'}`;
    const admission = known
      ? this.#admitPerson(account, place.group ? COST_IN_GROUP : 1, now)
      : this.#admitStranger(sender, now);
    if (admission !== 'drop') return admission;
    this.#droppedInAll++;
    const count = this.#dropped.get(sender) ?? 0;
    if (count > 0 || this.#dropped.size < SENDERS_COUNTED) this.#dropped.set(sender, count + 1);
    return admission;
  }

  /** What has been dropped since the last call, if anything. */
  takeCount(): FloodCount | undefined {
    if (this.#droppedInAll === 0) return undefined;
    const count = { dropped: this.#droppedInAll, by_sender: Object.fromEntries(this.#dropped) };
    this.#dropped.clear();
    this.#droppedInAll = 0;
    return count;
  }

  #admitPerson(account: string, cost: number, now: number): Admission {
    const { tokens, at, mutedUntil } = this.#people.get(account) ?? { tokens: BURST, at: now, mutedUntil: 0 };
    if (now < mutedUntil) return 'drop';
    const left = Math.min(BURST, tokens + Math.max(0, now - at) / REFILL_MS);
    // Muting for a whole minute, and not a message here and there, means that a yes never follows a dropped "no".
    const flooding = left < cost;
    this.#people.set(account, { tokens: Math.max(0, left - cost), at: now, mutedUntil: flooding ? now + MINUTE : 0 });
    return flooding ? 'flood' : 'keep';
  }

  #admitStranger(sender: number, now: number): Admission {
    for (const [earlier, at] of this.#strangers) {
      if (now - at < MINUTE) break;
      this.#strangers.delete(earlier);
    }
    if (this.#strangers.has(sender) || this.#strangers.size >= STRANGERS_A_MINUTE) return 'drop';
    this.#strangers.set(sender, now);
    return 'keep';
  }
}
