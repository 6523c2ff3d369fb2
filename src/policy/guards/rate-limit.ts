import type { PastLaunch } from '../../domain/run/stored-facts.js';
import type { Authorized } from '../authorize.js';
import type { AwxFacts } from '../facts.js';
import { startTime, type Guard } from './guard.js';

/** What a launch is counted under. A playbook that is freed from its environment's limit uses up none of it. */
export function rateKeyOf({ playbook, placement: { guards, environment } }: Authorized): string {
  if (guards.rateLimit) return guards.rateLimit.key;
  return environment.guards.rateLimit ? `${environment.name}/${playbook.alias}` : environment.name;
}

/** Whether a past launch uses up this plan's limit. Where its names now mean something else, AWX's ids tell what it was. */
export function countsAgainst(past: PastLaunch, authorized: Authorized, { inventory, template }: AwxFacts): boolean {
  const { rulebook, playbook, placement } = authorized;
  const { environment } = placement;
  const sameEnvironment =
    past.environment === environment.name ||
    (typeof inventory !== 'string' &&
      past.inventoryId === inventory.id &&
      rulebook.environments.get(past.environment)?.inventory !== environment.inventory);
  if (!sameEnvironment) return false;

  const [isShared, wasShared] = [rateKeyOf(authorized) === environment.name, past.rateKey === past.environment];
  if (isShared || wasShared) return isShared && wasShared;
  const alias = past.rateKey.slice(past.environment.length + 1);
  const templateNow = rulebook.playbooks.get(alias)?.placements.get(environment.name)?.template;
  return (
    alias === playbook.alias ||
    (typeof template !== 'string' && past.templateId === template.id && templateNow !== placement.template)
  );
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
