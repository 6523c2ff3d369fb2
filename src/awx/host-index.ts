import type { Inventory } from '../domain/run/awx-facts.js';
import { shortHostName } from '../domain/run/host-name.js';
import type { HostAddresses } from '../domain/run/machine.js';

type Script = ReadonlyMap<string, { readonly hosts: readonly string[]; readonly children: readonly string[] }>;

export function indexHosts(
  script: Script,
  known: HostAddresses = new Map(),
): Pick<Inventory, 'groups' | 'hostsByName' | 'addresses'> {
  const listed = [...script.values()];
  // An empty group is somebody's child, but has no entry of its own.
  const groupNames = new Set([...script.keys(), ...listed.flatMap(({ children }) => children)]);
  groupNames.delete('all');

  const hostsByName = new Map<string, string[]>();
  const addresses = new Map(listed.flatMap(({ hosts }) => hosts).map((host) => [host, known.get(host)]));
  for (const host of addresses.keys()) {
    for (const name of new Set([host.toLowerCase(), shortHostName(host)])) {
      const bearers = hostsByName.get(name);
      if (bearers) bearers.push(host);
      else hostsByName.set(name, [host]);
    }
  }
  return { groups: new Map([...groupNames].map((name) => [name, hostsUnder(script, name)])), hostsByName, addresses };
}

export function hostsUnder(script: Script, root: string): Set<string> {
  const hosts = new Set<string>();
  // A set also visits what is added to it meanwhile, each name once, so a cycle ends.
  const groups = new Set([root]);
  for (const name of groups) {
    const group = script.get(name);
    for (const host of group?.hosts ?? []) hosts.add(host);
    for (const child of group?.children ?? []) groups.add(child);
  }
  return hosts;
}
