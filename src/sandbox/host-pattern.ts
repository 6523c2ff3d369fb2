// Reads host patterns as ansible-core does, but for subscripts, regular expressions and files.
import { isIPv6 } from 'node:net';
import { hostsUnder } from '../awx/host-index.js';
import type { SandboxInventory } from './site.js';

/** The hosts that Ansible would pick. A pattern with no term picks them all, and an unknown name is skipped. */
export function matchHosts({ groups, disabled }: SandboxInventory, ...patterns: string[]): string[] {
  const terms = patterns.flatMap(splitPattern);
  const enabled = new Set([...groups.values()].flatMap(({ hosts }) => hosts).filter((host) => !disabled.has(host)));
  const expand = (term: string): string[] => {
    if (term === 'all') return [...enabled];
    const glob = new RegExp(
      `^${term
        .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
        .replaceAll('*', '.*')
        .replaceAll('?', '.')}$`,
    );
    const inGroups = [...groups.keys()]
      .filter((name) => glob.test(name))
      .flatMap((name) => [...hostsUnder(groups, name)]);
    const found = [...inGroups, ...[...enabled].filter((host) => glob.test(host))].filter((host) => enabled.has(host));
    return term === 'localhost' ? [term] : found;
  };

  const narrowing = terms.filter((term) => /^[!&]/.test(term));
  const plain = terms.filter((term) => !narrowing.includes(term));
  let hosts: string[] = [];
  for (const term of [...(plain.length > 0 ? plain : ['all']), ...narrowing]) {
    // A host's exact name wins over every other reading.
    if (enabled.has(term)) hosts.push(term);
    else if (narrowing.includes(term)) {
      const others = new Set(expand(term.slice(1)));
      hosts = hosts.filter((host) => others.has(host) === term.startsWith('&'));
    } else hosts = hosts.concat(expand(term));
  }
  return [...new Set(hosts)];
}

function splitPattern(pattern: string): string[] {
  const isAddress = isIPv6(pattern) || /^[\w.-]+:\d+$/.test(pattern);
  const terms =
    pattern.includes(',') || isAddress ? pattern.split(',') : (pattern.match(/(?:[^\s:[\]]|\[[^\]]*\])+/g) ?? []);
  return terms.map((term) => term.trim()).filter(Boolean);
}
