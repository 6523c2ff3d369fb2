import { DateTime } from 'luxon';
import { DAY, HOUR, MINUTE } from '../../lib/time.js';
import type { Freeze, Person, Placement, Playbook, Rulebook, Variable } from '../../rulebook/rulebook.js';
import { unionOfKeys } from './access.js';

/** One key's change, with everything to which it happens. */
export interface RuleChange {
  readonly kind: 'playbook' | 'person' | 'settings';
  readonly environment?: string;
  readonly names: readonly string[];
  readonly key: string;
  readonly before: string | null;
  readonly after: string | null;
}

/** Rules as text, under their names in the rulebook. */
type Rules = ReadonlyMap<string, string>;
type Rule = readonly [name: string, value: unknown];

/** Guards and all else that decides a run, apart from roles. What is new or removed shows as access gained or lost. */
export function findRuleChanges(current: Rulebook, proposed: Rulebook): RuleChange[] {
  const changes = new Map<string, RuleChange & { names: string[] }>();
  const compare = (about: Pick<RuleChange, 'kind' | 'environment'>, names: string[], was: Rules, is: Rules): void => {
    for (const key of unionOfKeys(was, is)) {
      const [before = null, after = null] = [was.get(key), is.get(key)];
      if (before === after) continue;
      const id = JSON.stringify([about, key, before, after]);
      const change = changes.get(id) ?? { ...about, names: [], key, before, after };
      change.names.push(...names);
      changes.set(id, change);
    }
  };

  for (const [alias, playbook] of proposed.playbooks) {
    const old = current.playbooks.get(alias);
    for (const [environment, placement] of playbook.placements) {
      const oldPlacement = old?.placements.get(environment);
      if (!old || !oldPlacement) continue;
      const was = placementRules(current, old, oldPlacement);
      compare({ kind: 'playbook', environment }, [alias], was, placementRules(proposed, playbook, placement));
    }
  }
  for (const [name, person] of proposed.people) {
    const old = current.people.get(name);
    compare({ kind: 'person' }, [name], old ? personRules(old) : new Map(), personRules(person));
  }
  compare({ kind: 'settings' }, [], generalRules(current), generalRules(proposed));
  return [...changes.values()];
}

export function placementRules({ targets }: Rulebook, playbook: Playbook, placement: Placement): Rules {
  const { environment, guards } = placement;
  const { rateLimit } = guards;
  const apart = rateLimit?.key === environment.name ? '' : ', counted apart';
  const groups = playbook.targets.map((name): Rule => [name, targets.get(name)?.groups.get(environment.name)]);
  return stringifyRules({
    template: placement.template,
    inventory: environment.inventory,
    group: environment.group,
    production: environment.production,
    'production groups': environment.productionGroups,
    isolated: environment.isolated || undefined,
    'other production inventories': environment.productionElsewhere.map(({ inventory, groups }) =>
      groups ? `${inventory} (${groups.join(', ')})` : inventory,
    ),
    rate_limit: rateLimit && `${rateLimit.limit} in ${rateLimit.windowMs / MINUTE} min${apart}`,
    max_hosts: guards.maxHosts,
    approvals: guards.approvals,
    approvers: guards.approvals > 0 ? guards.approvers : undefined,
    promote_from: guards.promoteFrom,
    promote_within: guards.promoteFrom && formatDuration(guards.promoteWithinMs),
    freezes: guards.freezes.map(formatFreeze).join('; '),
    require_ticket: guards.ticket?.source,
    read_only: playbook.readOnly,
    show_output: playbook.showOutput,
    hosts_var: playbook.hostsVar,
    also_limit: playbook.alsoLimit,
    skips_plays: playbook.skipsPlays,
    ...prefixKeys('targets', groups),
    ...prefixKeys('vars', [...playbook.vars.values()].map(variableRule)),
    ...prefixKeys('fixed_vars', Object.entries(placement.fixedVars)),
    ...prefixKeys('launch', Object.entries(playbook.launch)),
  });
}

export function personRules({ telegram, awx, until }: Person): Rules {
  return stringifyRules({ telegram, awx, until: until === undefined ? undefined : formatInstant(until) });
}

function generalRules({ settings, chats }: Rulebook): Rules {
  return stringifyRules({
    awx_roles: settings.awxRoles,
    timezone: settings.timezone,
    ...prefixKeys('notify', Object.entries(settings.notify)),
    ...Object.fromEntries([...chats].map(([id, name]) => [`chats.${name}`, id])),
  });
}

function variableRule({ name, expected, unit, required, default: fallback }: Variable): Rule {
  return [name, { ...expected, unit, required: required || undefined, default: fallback }];
}

function formatFreeze(freeze: Freeze): string {
  if (freeze.kind === 'once') return `${formatInstant(freeze.from)} to ${formatInstant(freeze.until)}`;
  const monday = DateTime.utc(2024, 1, 1, { locale: 'en' });
  const format = freeze.kind === 'weekly' ? 'ccc HH:mm' : 'HH:mm';
  const clock = (minutes: number): string => monday.plus({ minutes }).toFormat(format);
  return `${clock(freeze.from)} to ${clock(freeze.until)} ${freeze.timezone}`;
}

function formatDuration(ms: number): string {
  return ms % DAY === 0 ? `${ms / DAY}d` : ms % HOUR === 0 ? `${ms / HOUR}h` : `${ms / MINUTE}m`;
}

function formatInstant(at: number): string {
  return new Date(at).toISOString().replace(':00.000Z', 'Z');
}

function prefixKeys(section: string, entries: readonly Rule[]): Record<string, unknown> {
  return Object.fromEntries(entries.map(([name, value]) => [`${section}.${name}`, value]));
}

function stringifyRules(rules: Record<string, unknown>): Rules {
  const set = Object.entries(rules).filter(([, value]) => value !== undefined && value !== '');
  return new Map(set.map(([key, value]) => [key, typeof value === 'string' ? value : JSON.stringify(value)]));
}
