import type { Inventory } from '../domain/run/awx-facts.js';
import { shortHostName } from '../domain/run/host-name.js';

type Script = ReadonlyMap<string, { readonly hosts: readonly string[]; readonly children: readonly string[] }>;

export function indexHosts(script: Script): Pick<Inventory, 'groups' | 'hostsByName'> {
  const listed = [...script.values()];
  // An empty group is somebody's child, but has no entry of its own.
  const groupNames = new Set([...script.keys(), ...listed.flatMap(({ children }) => children)]);
  groupNames.delete('all');
  groupNames.delete('_meta');

  const hostsByName = new Map<string, string[]>();
  for (const host of new Set(listed.flatMap(({ hosts }) => hosts))) {
    for (const name of new Set([host.toLowerCase(), shortHostName(host)])) {
      const bearers = hostsByName.get(name);
      if (bearers) bearers.push(host);
      else hostsByName.set(name, [host]);
    }
  }
  return { groups: new Map([...groupNames].map((name) => [name, hostsUnder(script, name)])), hostsByName };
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
