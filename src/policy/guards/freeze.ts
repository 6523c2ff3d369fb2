import { IANAZone } from 'luxon';
import type { Refusal } from '../../domain/refusal.js';
import { DAY, MINUTE } from '../../domain/time.js';
import type { Freeze, Placement, Playbook } from '../../rulebook/rulebook.js';
import { startTime, type Guard } from './guard.js';

/** The epoch fell on a Thursday. */
const SINCE_MONDAY = 3 * DAY;

export function freezeOver(playbook: Playbook, { guards }: Placement, at: number): Refusal | undefined {
  if (playbook.readOnly) return undefined;
  let longest: (Refusal & { code: 'frozen' }) | undefined;
  for (const entry of guards.freezes) {
    const until = endOf(entry, at);
    if (until !== undefined && until > (longest?.until ?? 0)) longest = { code: 'frozen', reason: entry.reason, until };
  }
  return longest;
}

export const freeze: Guard = (authorized, facts) =>
  freezeOver(authorized.playbook, authorized.placement, startTime(authorized, facts));

/** When the freeze ends, if `at` is inside it. */
function endOf(entry: Freeze, at: number): number | undefined {
  if (entry.kind === 'once') return at >= entry.from && at < entry.until ? entry.until : undefined;

  const period = entry.kind === 'weekly' ? 7 * DAY : DAY;
  const wrap = (span: number): number => ((span % period) + period) % period;
  const offset = offsetAt(entry.timezone, at);
  const elapsed = wrap(at + offset + SINCE_MONDAY - entry.from * MINUTE);
  const length = wrap((entry.until - entry.from) * MINUTE) || period;
  if (elapsed >= length) return undefined;
  const end = at + length - elapsed;
  // The clocks may change before it ends.
  return Math.max(at + 1, end + offset - offsetAt(entry.timezone, end));
}

const offsets = new Map<string, Map<number, number>>();

/** Asking Intl costs more than all the rest of a decision, and offsets change only on the quarter hour. */
function offsetAt(timezone: string, at: number): number {
  const quarter = Math.floor(at / (15 * MINUTE));
  let known = offsets.get(timezone);
  if (!known || known.size > 1000) offsets.set(timezone, (known = new Map<number, number>()));
  let offset = known.get(quarter);
  if (offset === undefined) known.set(quarter, (offset = IANAZone.create(timezone).offset(at) * MINUTE));
  return offset;
}
