import { together, type Change } from '../domain/change.js';
import type { Notice } from '../domain/notice.js';
import { UNFINISHED, WAITING } from '../domain/run.js';
import { alerting } from '../policy/alerts.js';
import { readPauses, removePause, storePause, takeLaunchLock } from '../store/facts.js';
import { runsIn } from '../store/runs.js';
import { retrying, type Store } from '../store/store.js';
import type { Act } from './context.js';
import { denying } from './ending.js';

export interface Switching extends Act {
  /** Absent for all of them. */
  readonly environment?: string;
  readonly reason?: string;
  /** The chat that gets the answer, and so no alert. */
  readonly chat?: number;
}

type Paused = Notice & { kind: 'pause_set' };
type Resumed = Notice & { kind: 'pause_lifted' };

/** Once this commits nothing more passes the gate. `answering` adds the caller's own effects to that commit. */
export function pauseRuns(store: Store, act: Switching, answering?: (result: Paused) => Change): Promise<Paused> {
  const { by, at, environment, reason } = act;
  const { rulebook, version } = store.rulebooks.known;
  return retrying(() =>
    store.transaction(async (transaction) => {
      await takeLaunchLock(transaction);
      await storePause(transaction, { by, at, environment });
      const runs = await runsIn(transaction, UNFINISHED, { environment });
      const waiting = runs.filter(({ state }) => WAITING.includes(state));
      const result = {
        kind: 'pause_set',
        environment,
        stopped: waiting.length,
        stillRunning: runs.length - waiting.length,
      } as const;
      await transaction.commit(
        together(
          { events: [{ kind: 'pause', actor: by, data: { environment, message_seq: act.messageSeq }, text: reason }] },
          answering?.(result),
          ...waiting.map((run) =>
            denying(run, [{ code: 'paused', by, environment }], by, { stage: 'pause', rulebook_version: version }),
          ),
          alerting(rulebook, { kind: 'paused', by, environment, reason }, at, act.chat),
        ),
      );
      return result;
    }),
  );
}

export function resumeRuns(store: Store, act: Switching, answering?: (result: Resumed) => Change): Promise<Resumed> {
  const { by, at, environment } = act;
  return store.transaction(async (transaction) => {
    const lifted = await removePause(transaction, environment);
    const result = { kind: 'pause_lifted', environment, lifted, remaining: await readPauses(transaction) } as const;
    const logged = together(
      { events: [{ kind: 'resume', actor: by, data: { environment, message_seq: act.messageSeq } }] },
      alerting(store.rulebooks.known.rulebook, { kind: 'resumed', by, environment }, at, act.chat),
    );
    await transaction.commit(together(answering?.(result), lifted ? logged : undefined));
    return result;
  });
}
