import type { Inventory } from '../../domain/run/awx-facts.js';
import { isPlainHostName } from '../../domain/run/host-name.js';
import { quote, suggestName } from '../../rulebook/problem.js';
import type { Environment, Rulebook } from '../../rulebook/rulebook.js';
import type { ReportFinding } from './awx-findings.js';

const HOSTS_NAMED = 5;

/** Checks the groups that an environment's playbooks use, and returns the hosts of each target there. */
export function checkHosts(
  { playbooks, targets }: Rulebook,
  environment: Environment,
  inventory: Inventory,
  report: ReportFinding,
): Map<string, string[]> {
  const place = `the inventory ${quote(inventory.name)}`;
  const hostsOf = (group: string): ReadonlySet<string> | undefined => {
    const hosts = inventory.groups.get(group);
    const hint = (): string =>
      inventory.groups.size > 0
        ? suggestName(group, inventory.groups.keys())
        : 'It has no groups: sync it, or use another.';
    if (!hosts) report('error', `There is no group ${quote(group)} in ${place}. ${hint()}`);
    else if (hosts.size === 0)
      report('error', `The group ${quote(group)} in ${place} has no enabled host. Add or enable one.`);
    return hosts?.size ? hosts : undefined;
  };
  const own = environment.group === undefined ? undefined : hostsOf(environment.group);
  const isProduction = (host: string): boolean =>
    environment.productionGroups.some((group) => inventory.groups.get(group)?.has(host));

  const used = [...playbooks.values()].filter(({ placements }) => placements.has(environment.name));
  const byTarget = new Map<string, string[]>();
  for (const name of new Set(used.flatMap((playbook) => playbook.targets))) {
    const group = targets.get(name)?.groups.get(environment.name);
    const all = group === undefined ? undefined : hostsOf(group);
    if (!all) continue;
    const hosts = [...all].filter((host) => own?.has(host) ?? true);
    byTarget.set(name, hosts);

    const target = `The target ${quote(name)}`;
    const production = hosts.filter(isProduction);
    const unsafe = hosts.filter((host) => !isPlainHostName(host) || inventory.groups.has(host));
    if (hosts.length === 0) report('error', `${target} has no host in this environment's group. Add one in AWX.`);
    if (production.length > 0) {
      report(
        'error',
        `${target} holds production hosts: ${quoteFirstHosts(production)}. Take them out of one of the groups.`,
      );
    }
    if (unsafe.length > 0) {
      report(
        'error',
        `${target} holds hosts that AWX would read as a pattern or a group: ${quoteFirstHosts(unsafe)}. Rename them.`,
      );
    }
    const { maxHosts = Infinity } = environment.guards;
    if (hosts.length > maxHosts) {
      report('warning', `${target} has ${hosts.length} hosts, so "max_hosts: ${maxHosts}" refuses a run on all of it.`);
    }
  }
  return byTarget;
}

function quoteFirstHosts(hosts: readonly string[]): string {
  return hosts.slice(0, HOSTS_NAMED).map(quote).join(', ') + (hosts.length > HOSTS_NAMED ? ', …' : '');
}
