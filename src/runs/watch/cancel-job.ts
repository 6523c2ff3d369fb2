import { mergeChanges } from '../../domain/change.js';
import { isFinal } from '../../domain/run/job.js';
import type { CancelCause, Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import type { RunsContext } from '../context.js';
import { notifyRequester, reviseRun } from '../move.js';

/** Asks AWX to cancel the job, as the run wishes. Returns false if the wish was dropped instead. */
export async function cancelJob(
  { awx, store }: RunsContext,
  run: Run<'running'>,
  { why }: CancelCause,
): Promise<boolean> {
  const jobId = run.job.id;
  const dropped = { runs: [reviseRun(run, { cancel: undefined })], refresh: [run.id] };
  // A pause, a freeze or a long wait only keeps a job from starting. One that has started since goes on.
  const beforeStartOnly = why !== 'asked' && why !== 'differs';
  if (beforeStartOnly && (await awx.job(jobId))?.status === 'running') {
    await store.commit(dropped);
    return false;
  }
  if ((await awx.cancel(jobId)) === 'accepted') return true;

  // AWX gives one answer for "already finished" and "not allowed".
  const job = await awx.job(jobId);
  if (!job || isFinal(job.status)) return true;
  // Only a person's wish is dropped, so that they can ask again. Ours would come back with every poll.
  const asked = why === 'asked';
  await store.commit(
    mergeChanges(asked ? dropped : undefined, notifyRequester(run, { kind: 'cancel_refused', run: summarizeRun(run) })),
  );
  return !asked;
}
