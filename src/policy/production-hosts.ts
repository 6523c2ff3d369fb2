// Finds an environment's hosts that are production machines under another inventory's roof.
import type { Census, Found } from '../domain/run/awx-facts.js';
import { isSameMachine, type HostAddresses } from '../domain/run/machine.js';
import type { Environment } from '../rulebook/rulebook.js';

/** By inventory name. */
export type Censuses = ReadonlyMap<string, Found<Census>>;

export function productionInventories({ productionElsewhere }: Environment): string[] {
  return [...new Set(productionElsewhere.map(({ inventory }) => inventory))];
}

export function unreadInventories(censuses: Censuses): string[] {
  return [...censuses].flatMap(([name, census]) => (typeof census === 'string' ? name : []));
}

export function isProductionElsewhere(
  { productionElsewhere }: Environment,
  censuses: Censuses,
  addresses: HostAddresses,
  host: string,
): boolean {
  return productionElsewhere.some(({ inventory, groups }) => {
    const census = censuses.get(inventory);
    if (typeof census !== 'object' || !census.addresses.has(host)) return false;
    const isProduction = groups?.some((group) => census.groups.get(group)?.has(host)) ?? true;
    return isProduction && isSameMachine(host, addresses.get(host), census.addresses.get(host));
  });
}
