import type { Environment, Rulebook } from '../rulebook/rulebook.js';
import { BOT, ensureGroup, ORGANIZATION, type SandboxInventory } from './site.js';

const PREFIXES = new Map([
  ['development', 'dev'],
  ['staging', 'stg'],
  ['production', 'prod'],
]);

/** Shares the hosts evenly among the targets of every environment. */
export function deriveInventories(rulebook: Rulebook, hostCount: number): Map<string, SandboxInventory> {
  const inventories = new Map<string, SandboxInventory>();
  const share = Math.floor(hostCount / Math.max(1, rulebook.environments.size * rulebook.targets.size));
  const taken = new Map<string, number>();
  const nextHost = (stem: string): string => {
    const number = (taken.get(stem) ?? 0) + 1;
    taken.set(stem, number);
    return `${stem}-${String(number).padStart(2, '0')}`;
  };

  for (const environment of rulebook.environments.values()) {
    const inventory = inventories.get(environment.inventory) ?? emptyInventory(inventories.size + 1, environment);
    inventories.set(inventory.name, inventory);
    const prefix = PREFIXES.get(environment.name) ?? hostWord(environment.name);

    const filled = new Set<string>();
    for (const target of rulebook.targets.values()) {
      const group = target.groups.get(environment.name);
      if (group === undefined || filled.has(group)) continue;
      const stem = `${prefix}-${hostWord(target.name)}`;
      const hosts = Array.from({ length: Math.max(1, share) }, () => nextHost(stem));
      if (filled.size === 0) {
        const disabled = nextHost(stem);
        inventory.disabled.add(disabled);
        hosts.push(disabled);
        addThroughChildren(inventory, group, hosts);
      } else {
        add(inventory, group, hosts);
      }
      if (environment.group && environment.group !== group) add(inventory, environment.group, hosts);
      filled.add(group);
    }
    add(inventory, 'all', [nextHost(`${prefix}-bastion`)]);
  }
  return inventories;
}

function emptyInventory(id: number, environment: Environment): SandboxInventory {
  return {
    id,
    name: environment.inventory,
    organization: ORGANIZATION,
    groups: new Map([['retired', { hosts: [], children: [] }]]),
    disabled: new Set(),
    access: new Map([[BOT.name, 'use']]),
  };
}

/** The group gets its hosts only through two children, which share one. */
function addThroughChildren(inventory: SandboxInventory, name: string, hosts: readonly string[]): void {
  const half = Math.floor(hosts.length / 2);
  const group = ensureGroup(inventory, name);
  group.children = [...new Set([...group.children, `${name}_east`, `${name}_west`])];
  add(inventory, `${name}_east`, hosts.slice(0, half + 1));
  add(inventory, `${name}_west`, hosts.slice(half));
}

function add(inventory: SandboxInventory, name: string, hosts: readonly string[]): void {
  const group = ensureGroup(inventory, name);
  for (const host of hosts) group.hosts.push(host);
}

function hostWord(name: string): string {
  return (name.toLowerCase().match(/[a-z\d]+/g) ?? ['host']).join('-');
}
