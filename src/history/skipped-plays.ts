import { isDeepStrictEqual } from 'node:util';
import type { Playbook } from '../rulebook/rulebook.js';
import type { Session } from '../store/database.js';
import { findLatestPlayed } from '../store/runs.js';

/**
 * The plays that the playbook skipped when it last ran here or, if it never has, in another environment.
 * Once the catalog expects that, or its `also_limit` has changed, the old run says nothing.
 */
export async function findLikelySkips(
  session: Session,
  { alias, alsoLimit, skipsPlays, placements }: Playbook,
  environment: string,
): Promise<readonly string[]> {
  if (skipsPlays) return [];
  for (const where of new Set([environment, ...placements.keys()])) {
    const latest = await findLatestPlayed(session, alias, where);
    if (latest) return isDeepStrictEqual(latest.plan.alsoLimit, alsoLimit) ? (latest.skippedPlays ?? []) : [];
  }
  return [];
}
