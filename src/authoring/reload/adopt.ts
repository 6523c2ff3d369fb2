import { hostname } from 'node:os';
import { digest } from '../../lib/digest.js';
import type { Session } from '../../store/database.js';
import { takeLaunchLock } from '../../store/locks.js';
import { newestVersion, storeRulebook } from '../../store/rulebooks.js';
import type { Store } from '../../store/store.js';
import type { ValidRulebook } from '../check/check.js';

interface Adoption {
  /** The version in force. */
  readonly version: number;
  readonly fresh: boolean;
  /** Set when the files were left out, as being this older version. */
  readonly outdated?: number;
}

/**
 * Makes these files the current rulebook, for every replica. Files that were in force once before replace only a
 * version that `mayRevert` accepts. That is judged under the lock, since other replicas may be adopting theirs.
 */
export async function adoptRulebook(
  store: Store,
  { files, rulebook }: ValidRulebook,
  actor: string,
  mayRevert: (newest: number, transaction: Session) => Promise<boolean> = () => Promise.resolve(true),
): Promise<Adoption> {
  const hash = digest(files);
  const adoption = await store.transaction(async (transaction): Promise<Adoption> => {
    await takeLaunchLock(transaction);
    const [newest, same] = [await newestVersion(transaction), await newestVersion(transaction, hash)];
    if (same > 0 && same === newest) return { version: newest, fresh: false };
    if (same > 0 && !(await mayRevert(newest, transaction))) return { version: newest, fresh: false, outdated: same };
    const version = newest + 1;
    await storeRulebook(transaction, version, hash, files);
    await transaction.commit({
      events: [{ kind: 'rulebook', actor, data: { rulebook_version: version, hash, host: hostname() } }],
    });
    return { version, fresh: true };
  });
  if (adoption.outdated === undefined) store.rulebooks.remember({ version: adoption.version, rulebook });
  return adoption;
}
