import { LIMITS } from '../../domain/limits.js';
import type { Guard } from './guard.js';

export const maxHosts: Guard = ({ placement }, _facts, hosts) => {
  const max = Math.min(placement.guards.maxHosts ?? Infinity, LIMITS.hostsInRun);
  return hosts.length > max ? { code: 'too_many_hosts', count: hosts.length, max } : undefined;
};
