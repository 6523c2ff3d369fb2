import { startTime, type Guard } from './guard.js';

export const rateLimit: Guard = (authorized, facts) => {
  const { rateLimit: rule } = authorized.placement.guards;
  if (!rule || facts.recentLaunches.length < rule.limit) return undefined;
  const { limit, windowMs } = rule;
  const since = startTime(authorized, facts) - windowMs;
  const newestFirst = facts.recentLaunches.filter((at) => at > since).sort((a, b) => b - a);
  const blocking = newestFirst[limit - 1];
  return blocking === undefined ? undefined : { code: 'rate_limited', limit, windowMs, retryAt: blocking + windowMs };
};
