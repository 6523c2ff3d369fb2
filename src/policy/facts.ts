import type { Found, Inventory, RoleAnswer, Template } from '../domain/run/awx-facts.js';
import { isPlainHostName } from '../domain/run/host-name.js';
import type { Machines } from '../domain/run/machine.js';
import type { TargetHosts } from '../domain/run/promotion.js';
import type { StoredFacts } from '../domain/run/stored-facts.js';
import type { Authorized } from './authorize.js';
import { isInEnvironment, nearestHosts } from './known-hosts.js';
import { isProductionElsewhere, unreadInventories, type Censuses } from './production-hosts.js';

/** Each costs a pass over the targets' hosts. */
const UNKNOWN_NAMES_SEARCHED = 3;

/** The part of an inventory that one decision can depend on. */
export interface InventoryFacts {
  readonly id: number;
  readonly name: string;
  readonly usable: boolean;
  /** Sorted: the hosts that bear the names given or, if none were, those of the targets. */
  readonly candidates: readonly string[];
  /** For each group that the rulebook names here, the candidates in it; `true` for all of them. */
  readonly groups: Readonly<Record<string, readonly string[] | true>>;
  /** Names that a limit would read as a pattern or as a group. */
  readonly unsafe: readonly string[];
  /** The candidates that are production machines in another inventory. Release 0.1.0 logged neither this nor the next. */
  readonly productionElsewhere?: readonly string[];
  /** The production inventories that could not be read. */
  readonly unread?: readonly string[];
  /** The `also_limit` names that are no enabled host here. */
  readonly absent?: readonly string[];
  /** The targets' hosts that are nearest to names which none of them bears. The names are typed text, so are not kept. */
  readonly lookalikes?: readonly string[];
}

export interface AwxFacts {
  readonly template: Found<Template, 'workflow'>;
  readonly inventory: Found<InventoryFacts>;
  readonly awxRole?: RoleAnswer;
  /** For the host lock alone, and left out of the log. */
  readonly machines?: Machines;
  /** The whole targets that the request touches: here, and in the source of its promotion if that could be read. Not logged. */
  readonly targetHosts?: TargetHosts;
  readonly sourceHosts?: TargetHosts;
}

/** Plain JSON, logged with the decision so that it can be replayed. Of the template, only `templateFacts` is. */
export interface Facts extends AwxFacts, StoredFacts {
  readonly now: number;
  /** Set at the gate alone, since approvals come after the card. */
  readonly approvedBy?: readonly string[];
}

export function groupOf({ rulebook, placement }: Authorized, target: string): string {
  const group = rulebook.targets.get(target)?.groups.get(placement.environment.name);
  if (group === undefined) throw new Error(`target ${target} has no group in ${placement.environment.name}`);
  return group;
}

export function inventoryFacts(authorized: Authorized, inventory: Inventory, censuses: Censuses): InventoryFacts {
  const { playbook, placement, targets, hosts } = authorized;
  const { group, productionGroups } = placement.environment;
  const found =
    hosts.length > 0
      ? hosts.flatMap((name) => inventory.hostsByName.get(name.toLowerCase()) ?? [])
      : targets.flatMap((target) => [...(inventory.groups.get(groupOf(authorized, target)) ?? [])]);
  const candidates = [...new Set([...found, ...playbook.alsoLimit])].sort();

  const named = [
    ...playbook.targets.map((target) => groupOf(authorized, target)),
    ...productionGroups,
    ...(group ? [group] : []),
  ];
  const groups = named.map((name) => {
    const members = inventory.groups.get(name);
    const inside = candidates.filter((host) => members?.has(host));
    return [name, inside.length === candidates.length ? true : inside] as const;
  });
  const unsafe = candidates.filter((host) => !isPlainHostName(host) || inventory.groups.has(host));
  const lookalikes = findLookalikes(authorized, inventory);
  return {
    id: inventory.id,
    name: inventory.name,
    usable: inventory.usable,
    candidates,
    groups: Object.fromEntries(groups),
    unsafe,
    productionElsewhere: candidates.filter((host) =>
      isProductionElsewhere(placement.environment, censuses, inventory.addresses, host),
    ),
    unread: unreadInventories(censuses),
    absent: absentHosts(playbook.alsoLimit, inventory),
    ...(lookalikes.length > 0 && { lookalikes }),
  };
}

function findLookalikes(authorized: Authorized, inventory: Inventory): string[] {
  const { playbook, placement, request, targets, hosts, exceptHosts } = authorized;
  if (request.exactHosts) return [];
  const groups = (targets.length > 0 ? targets : playbook.targets).flatMap(
    (target) => inventory.groups.get(groupOf(authorized, target)) ?? [],
  );
  const isAllowed = (host: string): boolean =>
    groups.some((members) => members.has(host)) && isInEnvironment(placement.environment, inventory, host);
  const unknown = [...hosts, ...exceptHosts].filter(
    (name) => !inventory.hostsByName.get(name.toLowerCase())?.some(isAllowed),
  );
  if (unknown.length === 0) return [];
  const allowed = [...inventory.addresses.keys()].filter(isAllowed);
  return [...new Set(unknown.slice(0, UNKNOWN_NAMES_SEARCHED).flatMap((name) => nearestHosts(name, allowed)))];
}

export function absentHosts(hosts: readonly string[], { hostsByName }: Inventory): string[] {
  return hosts.filter((host) => !hostsByName.get(host.toLowerCase())?.includes(host));
}

export function machinesOf({ placement }: Authorized, { addresses }: Inventory, hosts: readonly string[]): Machines {
  const known = hosts.flatMap((host) => {
    const address = addresses.get(host);
    return address === undefined ? [] : [[host, address] as const];
  });
  return { isolated: placement.environment.isolated, addresses: Object.fromEntries(known) };
}
