import { mergeChanges, type Change } from '../domain/change.js';
import type { Notice } from '../domain/chat/notice.js';
import { isIn, UNFINISHED, WAITING } from '../domain/run/run.js';
import { raiseAlert } from '../policy/alerts.js';
import { retryOnConflict } from '../store/errors.js';
import { takeLaunchLock } from '../store/locks.js';
import { readPauses, removePause, storePause } from '../store/pauses.js';
import { findRunsIn } from '../store/runs.js';
import type { Store } from '../store/store.js';
import type { Act } from './context.js';
import { denyRun } from './end.js';

export interface StopSwitchAct extends Act {
  /** Absent for all of them. */
  readonly environment?: string;
  readonly reason?: string;
  /** The chat that gets the answer, and so no alert. */
  readonly chat?: number;
}

type Paused = Notice & { kind: 'pause_set' };
type Resumed = Notice & { kind: 'pause_lifted' };

/** Once this commits nothing more passes the gate. `callerChange` joins that commit. */
export function pauseRuns(
  store: Store,
  act: StopSwitchAct,
  callerChange?: (result: Paused) => Change,
): Promise<Paused> {
  const { by, at, environment, reason } = act;
  const { rulebook, version } = store.rulebooks.known;
  return retryOnConflict(() =>
    store.transaction(async (transaction) => {
      await takeLaunchLock(transaction);
      await storePause(transaction, { by, at: act.sentAt ?? at, environment });
      const runs = await findRunsIn(transaction, UNFINISHED, { environment });
      const waiting = runs.filter((run) => isIn(run, WAITING));
      const result = {
        kind: 'pause_set',
        environment,
        stopped: waiting.length,
        stillRunning: runs.length - waiting.length,
      } as const;
      await transaction.commit(
        mergeChanges(
          { events: [{ kind: 'pause', actor: by, data: { environment, message_seq: act.messageSeq }, text: reason }] },
          callerChange?.(result),
          ...waiting.map((run) =>
            denyRun(run, [{ code: 'paused', by, environment }], by, { stage: 'pause', rulebook_version: version }),
          ),
          raiseAlert(rulebook, { kind: 'paused', by, environment, reason }, at, act.chat),
        ),
      );
      return result;
    }),
  );
}

/** A /resume may have waited in a queue, so it lifts only the pauses that its sender could have known of. */
export function resumeRuns(
  store: Store,
  act: StopSwitchAct,
  callerChange?: (result: Resumed) => Change,
): Promise<Resumed> {
  const { by, at, environment } = act;
  return store.transaction(async (transaction) => {
    const lifted = await removePause(transaction, environment, act.sentAt ?? Number.MAX_SAFE_INTEGER);
    const result = { kind: 'pause_lifted', environment, lifted, remaining: await readPauses(transaction) } as const;
    const logged = mergeChanges(
      { events: [{ kind: 'resume', actor: by, data: { environment, message_seq: act.messageSeq } }] },
      raiseAlert(store.rulebooks.known.rulebook, { kind: 'resumed', by, environment }, at, act.chat),
    );
    await transaction.commit(mergeChanges(callerChange?.(result), lifted ? logged : undefined));
    return result;
  });
}
