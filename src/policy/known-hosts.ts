// Host names for reading a message and for hints. No decision rests on these.
import leven from 'leven';
import type { Inventory } from '../domain/run/awx-facts.js';
import { shortHostName } from '../domain/run/host-name.js';
import type { Environment } from '../rulebook/rulebook.js';

const SHOWN = 3;
const MOST_EDITS = 3;

/** Whether a host of the environment's inventory is its own, since several environments may share one. */
export function isInEnvironment(
  { group, productionGroups }: Environment,
  { groups }: Inventory,
  host: string,
): boolean {
  const isIn = (name: string): boolean => groups.get(name)?.has(host) ?? false;
  return (group === undefined || isIn(group)) && !productionGroups.some(isIn);
}

/** Lower case, full and short. */
export function hostNamesIn(environment: Environment, inventory: Inventory): Set<string> {
  const names = new Set<string>();
  for (const [name, bearers] of inventory.hostsByName)
    if (bearers.some((host) => isInEnvironment(environment, inventory, host))) names.add(name);
  return names;
}

/** The hosts that `name` may be a slip for, nearest first. None if one of them bears it. */
export function nearestHosts(name: string, hosts: readonly string[]): string[] {
  const wanted = name.toLowerCase();
  const isFull = wanted.includes('.');
  const tooFar = Math.min(MOST_EDITS, Math.floor(wanted.length / 2)) + 1;
  const near: { host: string; edits: number }[] = [];
  for (const host of hosts) {
    const edits = leven(wanted, isFull ? host.toLowerCase() : shortHostName(host), { maxDistance: tooFar });
    if (edits === 0) return [];
    if (edits < tooFar) near.push({ host, edits });
  }
  near.sort((a, b) => a.edits - b.edits || (a.host < b.host ? -1 : 1));
  return near.slice(0, SHOWN).map(({ host }) => host);
}
