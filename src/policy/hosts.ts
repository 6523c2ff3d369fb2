import { LIMITS } from '../domain/limits.js';
import type { Refusal, TargetProblem } from '../domain/request/refusal.js';
import { hostsCalled, needsComma } from '../domain/run/host-name.js';
import type { Authorized } from './authorize.js';
import { groupOf, type InventoryFacts } from './facts.js';
import { nearestHosts } from './known-hosts.js';

/** The sorted hosts that the request means. What it names and the inventory lacks is refused, never dropped. */
export function selectHosts(
  authorized: Authorized,
  inventory: InventoryFacts,
  asList: boolean,
  refusals: Refusal[],
): readonly string[] {
  const { playbook, placement, request, targets, hosts, exceptTargets, exceptHosts } = authorized;
  const { environment } = placement;
  const refusedBefore = refusals.length;
  const refuse = (name: string, why: TargetProblem, allowed = playbook.targets): void => {
    const nearest = why === 'unknown_host' ? nearestHosts(name, inventory.lookalikes ?? []) : [];
    refusals.push({ code: 'target_not_allowed', name, why, allowed, ...(nearest.length > 0 && { nearest }) });
  };
  const groupsOf = (names: readonly string[]): string[] => names.map((target) => groupOf(authorized, target));
  const resolve = (names: readonly string[], among: readonly string[]): Set<string> => {
    const found = new Set<string>();
    for (const name of names) {
      const [host, ...rivals] = hostsCalled(name, among);
      if (host === undefined) refuse(name, 'unknown_host');
      else if (rivals.length > 0) refuse(name, 'ambiguous_host', [host, ...rivals]);
      else found.add(host);
    }
    return found;
  };

  const productionAmong = (among: readonly string[]): string[] => {
    // In a replay, the facts may come from rules that looked at other inventories.
    const elsewhere = environment.productionElsewhere.length > 0 ? (inventory.productionElsewhere ?? []) : [];
    const production = new Set([...within(inventory, environment.productionGroups, among), ...elsewhere]);
    return among.filter((host) => production.has(host));
  };

  const allowedGroups = groupsOf(targets.length > 0 ? targets : playbook.targets);
  const inTargets = within(inventory, allowedGroups, inventory.candidates);
  const inEnvironment = environment.group === undefined ? inTargets : within(inventory, [environment.group], inTargets);
  let selected = inEnvironment;

  if (request.exactHosts) {
    const wanted = new Set(request.exactHosts);
    selected = inEnvironment.filter((host) => wanted.delete(host));
    for (const gone of [...wanted].slice(0, LIMITS.hostsInRefusal)) refuse(gone, 'unknown_host');
  } else if (hosts.length > 0) {
    // A named production host deserves its own refusal, which it gets below, and not "no such host".
    const production = productionAmong(inTargets);
    const known = (name: string): readonly string[] =>
      hostsCalled(name, inEnvironment).length > 0 ? inEnvironment : production;
    selected = [...new Set(hosts.flatMap((name) => [...resolve([name], known(name))]))].sort();
  }
  if (hosts.length === 0 || (!request.exactHosts && refusals.length === refusedBefore)) {
    const empty = targets.filter((target) => within(inventory, groupsOf([target]), selected).length === 0);
    if (hosts.length > 0) for (const target of empty) refuse(target, 'mixed');
    else if (empty.length > 0) refusals.push({ code: 'no_hosts', inventory: inventory.name, groups: groupsOf(empty) });
  }
  const unsafe = new Set([...inventory.unsafe, ...(asList ? selected.filter(needsComma) : [])]);
  const leftOut = (request.leftOut ?? []).filter((host) => unsafe.has(host));
  if (exceptTargets.length + exceptHosts.length + leftOut.length > 0) {
    const spared = new Set([
      ...leftOut,
      ...resolve(exceptHosts, selected),
      ...within(inventory, groupsOf(exceptTargets), selected),
    ]);
    for (const host of playbook.alsoLimit) if (spared.has(host)) refuse(host, 'always_included');
    selected = selected.filter((host) => !spared.has(host));
    if (selected.length === 0 && refusals.length === refusedBefore)
      refusals.push({ code: 'no_hosts', inventory: inventory.name, groups: allowedGroups });
  }

  const reached = [...selected, ...playbook.alsoLimit];
  const unsendable = [...new Set(reached)].filter((host) => unsafe.has(host));
  for (const host of unsendable.slice(0, LIMITS.hostsInRefusal)) refuse(host, 'unsafe_host');
  const production = productionAmong(reached);
  const more = production.splice(LIMITS.hostsInRefusal).length;
  if (production.length > 0) refusals.push({ code: 'production_host', hosts: production, ...(more > 0 && { more }) });
  return selected;
}

/** Those of `hosts` that are in any of the groups. */
export function within(
  { groups }: InventoryFacts,
  names: readonly string[],
  hosts: readonly string[],
): readonly string[] {
  if (names.length === 0) return [];
  const members = new Set<string>();
  for (const name of names) {
    const inside = groups[name] ?? [];
    if (inside === true) return hosts;
    for (const host of inside) members.add(host);
  }
  return hosts.filter((host) => members.has(host));
}
