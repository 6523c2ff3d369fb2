import { LIMITS } from '../domain/limits.js';
import type { Authorized } from '../policy/authorize.js';
import type { AwxFacts } from '../policy/facts.js';
import { promotionKey } from '../policy/guards/promotion.js';
import type { FactsWanted } from '../store/facts.js';

/** What to ask Postgres before deciding this request. */
export function factsWanted(
  { person, playbook, placement, vars }: Authorized,
  { inventory }: AwxFacts,
  now: number,
): FactsWanted {
  const { rateLimit, promoteFrom } = placement.guards;
  const found = typeof inventory === 'string' ? undefined : inventory;
  return {
    person: person.name,
    rateKey: rateLimit?.key,
    since: rateLimit && now - rateLimit.windowMs,
    inventoryId: found?.id,
    hosts: playbook.readOnly ? [] : (found?.candidates ?? []),
    unknownSince: now - LIMITS.unknownHoldsHostsMs - LIMITS.lostLaunchMs,
    promotionKey: promoteFrom === undefined ? undefined : promotionKey(playbook.alias, promoteFrom, vars),
  };
}
