import { LIMITS } from '../../domain/limits.js';
import type { Refusal } from '../../domain/request/refusal.js';
import type { Guard } from './guard.js';

export const maxHosts: Guard = ({ placement }, _facts, hosts) => {
  const max = Math.min(placement.guards.maxHosts ?? Infinity, LIMITS.hostsInRun);
  return hosts.length > max ? { code: 'too_many_hosts', count: hosts.length, max } : undefined;
};

/** AWX takes a limit of any length, and its job then dies before Ansible starts. */
export function refuseLongLimit(limit = ''): Refusal | undefined {
  const bytes = Buffer.from(limit);
  if (bytes.length <= LIMITS.limitBytes) return undefined;
  const max =
    bytes
      .subarray(0, LIMITS.limitBytes + 1)
      .toString()
      .split(',').length - 1;
  return { code: 'too_many_hosts', count: limit.split(',').length, max, longNames: true };
}
