import { IANAZone } from 'luxon';
import type { Refusal } from '../../domain/request/refusal.js';
import { DAY, MINUTE } from '../../lib/time.js';
import type { Freeze, Placement, Playbook } from '../../rulebook/rulebook.js';
import { startTime, type Guard } from './guard.js';

/** The epoch fell on a Thursday. */
const SINCE_MONDAY = 3 * DAY;
const QUARTER = 15 * MINUTE;
/** Recurring freezes may leave no gap at all. */
const MOST_FOLLOWED = 16;

export function activeFreeze(playbook: Playbook, { guards: { freezes } }: Placement, at: number): Refusal | undefined {
  const found = playbook.readOnly ? undefined : longestAt(freezes, at);
  if (!found) return undefined;
  // "Ask again from then" must not lead straight into the next freeze.
  let { until } = found;
  for (let followed = 0; followed < MOST_FOLLOWED; followed++) {
    const next = longestAt(freezes, until);
    if (!next) break;
    until = next.until;
  }
  return { code: 'frozen', reason: found.reason, until };
}

export const freeze: Guard = (authorized, facts) =>
  activeFreeze(authorized.playbook, authorized.placement, startTime(authorized, facts));

function longestAt(freezes: readonly Freeze[], at: number): { reason: string; until: number } | undefined {
  let longest: { reason: string; until: number } | undefined;
  for (const entry of freezes) {
    const until = endOf(entry, at);
    if (until !== undefined && until > (longest?.until ?? 0)) longest = { reason: entry.reason, until };
  }
  return longest;
}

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
  // The clocks may change before it ends. If they skip the end itself, it comes with the change.
  const offsetThen = offsetAt(entry.timezone, end);
  let until = end + offset - offsetThen;
  while (until < end && offsetAt(entry.timezone, until) !== offsetThen) until += QUARTER - (until % QUARTER);
  return until;
}

function offsetAt(timezone: string, at: number): number {
  return IANAZone.create(timezone).offset(at) * MINUTE;
}
