import { AwxError } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges } from '../../domain/change.js';
import { differingFields } from '../../domain/run/job-differences.js';
import type { Run, RunJob } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { findClaimedJobs } from '../../store/runs.js';
import type { RunsContext } from '../context.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';

/** Looks again for a job that AWX stopped showing. If it is back, the run is followed to its true outcome. */
export async function seekHiddenJob({ awx, store }: RunsContext, run: Run<'unknown'>, known: RunJob): Promise<void> {
  const { launch, cancel, plan } = run;
  const job = await awx.job(known.id).catch((error: unknown) => {
    if (error instanceof AwxError && error.why === 'forbidden') return undefined;
    throw error;
  });
  if (!job) return;

  // A rebuilt AWX uses old ids again, so the number alone does not make the job ours.
  const ofTemplate = (job.templateId ?? plan.template.id) === plan.template.id;
  const asLaunched = cancel?.why === 'differs' || differingFields(launch.body, job).length === 0;
  if (!ofTemplate || !asLaunched || (await findClaimedJobs(store.db, [job.id], launch.at + 1)).size > 0) return;

  const next = moveRun(run, { state: 'running', launch, cancel, job: known, toldOfOutage: false });
  await store.commit(
    mergeChanges(
      recordRun(next, { kind: 'job_found', actor: SYSTEM, data: { job_id: job.id } }),
      notifyRequester(run, { kind: 'launch_found', run: summarizeRun(next) }),
    ),
  );
}
