import type { Authorized } from '../authorize.js';
import { startTime, type Guard } from './guard.js';

/** What a launch is counted under. A playbook that is freed from its environment's limit uses up none of it. */
export function rateKeyOf({ playbook, placement: { guards, environment } }: Authorized): string {
  if (guards.rateLimit) return guards.rateLimit.key;
  return environment.guards.rateLimit ? `${environment.name}/${playbook.alias}` : environment.name;
}

export const rateLimit: Guard = (authorized, facts) => {
  const { rateLimit: rule } = authorized.placement.guards;
  if (!rule) return undefined;
  const { limit, windowMs } = rule;
  const since = startTime(authorized, facts) - windowMs;
  const newestFirst = facts.recentLaunches.filter((at) => at > since).sort((a, b) => b - a);
  const blocking = newestFirst[limit - 1];
  return blocking === undefined ? undefined : { code: 'rate_limited', limit, windowMs, retryAt: blocking + windowMs };
};
