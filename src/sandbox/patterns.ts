import { indexHosts } from '../awx/host-index.js';
import type { SandboxInventory } from './site.js';

/** The hosts that Ansible would pick. A pattern with no term picks them all, and an unknown name is skipped. */
export function matchHosts(inventory: SandboxInventory, pattern: string): string[] {
  const terms = pattern.split(/[,:\s]+/).filter(Boolean);
  const everything = new Set<string>();
  for (const { hosts } of inventory.groups.values()) for (const host of hosts) everything.add(host);

  let groups: ReadonlyMap<string, ReadonlySet<string>> | undefined;
  const named = (name: string): Set<string> => {
    if (name === 'all' || name === '*') return everything;
    if (everything.has(name) || name === 'localhost') return new Set([name]);
    if (name.endsWith('*')) return new Set([...everything].filter((host) => host.startsWith(name.slice(0, -1))));
    groups ??= indexHosts(inventory.groups).groups;
    return new Set(groups.get(name));
  };

  const plain = terms.filter((term) => !/^[!&]/.test(term));
  let hosts = [...new Set((plain.length > 0 ? plain : ['all']).flatMap((term) => [...named(term)]))];
  for (const term of terms.filter((each) => /^[!&]/.test(each))) {
    const others = named(term.slice(1));
    hosts = hosts.filter((host) => others.has(host) === term.startsWith('&'));
  }
  return hosts.filter((host) => !inventory.disabled.has(host));
}
