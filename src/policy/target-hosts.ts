// Whole targets, which promotion asks about even where a request names only some of their hosts.
import type { Inventory } from '../domain/run/awx-facts.js';
import { isPlainHostName } from '../domain/run/host-name.js';
import { NO_GROUP, type TargetHosts } from '../domain/run/promotion.js';
import type { Placement } from '../rulebook/rulebook.js';
import type { Authorized } from './authorize.js';
import { absentHosts, groupOf, type InventoryFacts } from './facts.js';
import { selectHosts, within } from './hosts.js';

/** The targets that a request names or, if it names only hosts, those that hold any of them. */
export function targetsTouched(authorized: Authorized, inventory: InventoryFacts | string): readonly string[] {
  const possible = authorized.targets.length > 0 ? authorized.targets : authorized.playbook.targets;
  if (typeof inventory === 'string' || possible.length < 2) return possible;
  const hosts = selectHosts(authorized, inventory, false, []);
  const touched = possible.filter((target) => within(inventory, [groupOf(authorized, target)], hosts).length > 0);
  return touched.length > 0 ? touched : possible;
}

/** The hosts that these targets have in a placement. One that cannot be sent to AWX could never pass, and is left out. */
export function hostsOfTargets(
  authorized: Authorized,
  placement: Placement,
  targets: readonly string[],
  inventory: Inventory,
): TargetHosts {
  const { playbook } = authorized;
  if (playbook.targets.length === 0) {
    const absent = ['localhost', ...absentHosts(playbook.alsoLimit, inventory)];
    const hosts = playbook.alsoLimit.filter((host) => !absent.includes(host));
    return { [NO_GROUP]: hosts.length > 0 ? hosts : ['localhost'] };
  }
  const { group: environment } = placement.environment;
  const canRun = (host: string): boolean =>
    (environment === undefined || inventory.groups.get(environment)?.has(host) === true) &&
    isPlainHostName(host) &&
    !inventory.groups.has(host);
  const groups = targets.map((target) => groupOf({ ...authorized, placement }, target));
  return Object.fromEntries(groups.map((group) => [group, [...(inventory.groups.get(group) ?? [])].filter(canRun)]));
}
