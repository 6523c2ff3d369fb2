import { UserError } from '../../lib/user-error.js';
import type { Store } from '../../store/store.js';
import { lockChain, readHead } from '../chain.js';
import { signed, signingKey } from '../checkpoints/keys.js';
import { verifyCheckpoints } from './checkpoints.js';
import { verifyEvents } from './events.js';
import { linkName, restoreStatement } from './restores.js';
import { inSnapshot, type VerifyOptions } from './verify.js';

/** Logs, under the checkpoint key, which checkpoints a restore has lost. Returns how many. */
export async function recordRestore(
  store: Store,
  actor: string,
  reason: string,
  options: VerifyOptions,
): Promise<number> {
  const lost = await inSnapshot(store.db, options, async (session, witnesses, head) => {
    const contradicted = new Set<string>();
    const { forgery } = await verifyCheckpoints(session, witnesses, head, {
      onContradicted: (checkpoint) => contradicted.add(linkName(checkpoint)),
    });
    if (contradicted.size === 0 && !forgery)
      throw new UserError(
        `There is no restore to record: the log agrees with every checkpoint in ${options.checkpoints ?? options.dataDir}.`,
        1,
      );

    // A backup is a sound log that ends early. Anything else must not be signed for.
    const { broken, disagreement } = await verifyEvents(session, (events) => options.onProgress?.(events, head.seq));
    const problem = broken ?? forgery ?? disagreement;
    if (problem)
      throw new UserError(
        `Nothing was recorded, since a restore does not explain this. Event ${problem.seq}: ${problem.why}.`,
        1,
      );
    return [...contradicted];
  });

  const key = await signingKey(options.dataDir);
  await store.transaction(async (transaction) => {
    await lockChain(transaction);
    const signature = signed(restoreStatement((await readHead(transaction)).hash, lost), key);
    await transaction.commit({ events: [{ kind: 'restore', actor, data: { lost, signature }, text: reason }] });
  });
  return lost.length;
}
