import { lockedHosts } from '../../domain/run/plan.js';
import type { Guard } from './guard.js';

export const hostLock: Guard = ({ playbook, request }, facts, hosts) => {
  // Who holds the hosts now says nothing about a later run.
  if (request.later) return undefined;
  const wanted = new Set(lockedHosts({ hosts, alsoLimit: playbook.alsoLimit, readOnly: playbook.readOnly }));
  const holders = facts.holders
    .map((holder) => ({ ...holder, hosts: holder.hosts.filter((host) => wanted.has(host)) }))
    .filter((holder) => holder.hosts.length > 0);
  return holders.length > 0 ? { code: 'hosts_busy', holders } : undefined;
};
