// A playbook's guards in one environment, in a reviewer's words.
import { Duration, Info } from 'luxon';
import type { Pause } from '../domain/run/stored-facts.js';
import { activeFreeze } from '../policy/guards/freeze.js';
import { activePause } from '../policy/guards/pause.js';
import type { Freeze, Placement, Playbook } from '../rulebook/rulebook.js';
import type { Viewer } from './context.js';
import { formatCount, localTime } from './parts.js';

export interface GuardDescription {
  readonly means: string;
  /** It refuses every run at this moment. */
  readonly blocksNow?: boolean;
}

const MINUTES_A_DAY = 24 * 60;

export function describeGuards(
  viewer: Viewer,
  playbook: Playbook,
  placement: Placement,
  pauses: readonly Pause[],
): GuardDescription[] {
  const { approvals, approvers, rateLimit, maxHosts, promoteFrom, promoteWithinMs, ticket, freezes } = placement.guards;
  const { readOnly } = playbook;
  const pause = activePause(pauses, placement.environment.name, viewer.rulebook);
  const standing = [
    readOnly && 'Read-only, so no approval, promotion or freeze applies.',
    !readOnly &&
      approvals > 0 &&
      `Needs ${formatCount(approvals, 'approval')} from somebody else with the role ${approvers.join(' or ') || '(none is named)'}.`,
    !readOnly &&
      promoteFrom &&
      `Must first be done on the whole target in ${promoteFrom}, with the same variables and within ${spellDuration(promoteWithinMs)}.`,
    ticket && `Needs a ticket that matches ${ticket.source}.`,
    rateLimit &&
      `Each person may launch ${formatCount(rateLimit.limit, 'time')} in ${spellDuration(rateLimit.windowMs)}.`,
    maxHosts && `A run may have up to ${formatCount(maxHosts, 'host')}.`,
  ].flatMap((means) => (means ? { means } : []));
  return [
    ...(pause?.code === 'paused' ? [{ means: `Paused by ${pause.by}.`, blocksNow: true }] : []),
    ...(readOnly ? [] : freezes.map((freeze) => describeFreeze(viewer, playbook, placement, freeze))),
    ...standing,
  ];
}

function describeFreeze(viewer: Viewer, playbook: Playbook, placement: Placement, freeze: Freeze): GuardDescription {
  const alone = { ...placement, guards: { ...placement.guards, freezes: [freeze] } };
  const blocksNow = activeFreeze(playbook, alone, viewer.now) !== undefined;
  const when =
    freeze.kind === 'once'
      ? `from ${spellTime(viewer, freeze.from)} until ${spellTime(viewer, freeze.until)}`
      : `${freeze.kind} from ${spellClock(freeze, freeze.from)} until ${spellClock(freeze, freeze.until)} (${freeze.timezone})`;
  const idle = freeze.kind === 'once' && freeze.until <= viewer.now ? ' It is over.' : ' Not in force now.';
  return { means: `Frozen ${when}: ${freeze.reason.replace(/\.$/, '')}.${blocksNow ? '' : idle}`, blocksNow };
}

function spellTime({ rulebook }: Viewer, at: number): string {
  return localTime(rulebook, at).toFormat('d MMM yyyy, HH:mm');
}

function spellClock({ kind }: Freeze, minutes: number): string {
  const clock = Duration.fromObject({ minutes: minutes % MINUTES_A_DAY }).toFormat('hh:mm');
  const day = Info.weekdays('long', { locale: 'en' })[Math.floor(minutes / MINUTES_A_DAY)];
  return kind === 'weekly' ? `${day ?? ''} ${clock}` : clock;
}

function spellDuration(ms: number): string {
  return Duration.fromMillis(ms, { locale: 'en' })
    .shiftTo('days', 'hours', 'minutes', 'seconds')
    .removeZeros()
    .toHuman();
}
