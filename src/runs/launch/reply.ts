import type { LaunchReply } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { differingFields } from '../../domain/run/job-differences.js';
import type { Job } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { raiseAlert } from '../../policy/alerts.js';
import type { RunsContext } from '../context.js';
import { amendRun, moveRun, notifyRequester, recordRun, runEvent } from '../move.js';

/** After a lost reply, as after a crash here, the run stays `launching` and its job is sought. */
export async function recordLaunchReply(context: RunsContext, launched: Run, reply: LaunchReply): Promise<void> {
  if (reply.kind === 'lost') {
    context.log.warn({ request_id: launched.requestId, why: reply.why }, 'the reply to a launch was lost');
    return;
  }
  await amendRun(context.store, launched.id, (run) => {
    if (run.state !== 'launching' && run.state !== 'unknown') return undefined;
    if (reply.kind === 'accepted') return adoptJob(context, run, reply.job, { ignored: reply.ignoredFields });
    const why = context.mask(reply.why);
    const next = moveRun(run, { state: 'not_launched', launch: run.launch, cancel: run.cancel });
    return mergeChanges(
      recordRun(next, { kind: 'not_launched', actor: SYSTEM, data: {}, text: why }),
      notifyRequester(run, { kind: 'not_launched', run: summarizeRun(next), why }),
    );
  });
}

/** Ties a run to its job. A job that is not what was confirmed is cancelled, as the last defence. */
export function adoptJob(
  { store, awx, now }: RunsContext,
  run: Run<'launching' | 'unknown'>,
  job: Job,
  { ignored = [], sought }: { ignored?: readonly string[]; sought?: true },
): Change {
  const { rulebook } = store.rulebooks.known;
  const fields = [...new Set([...ignored, ...differingFields(run.launch.body, job)])];
  const next = moveRun(run, {
    state: 'running',
    launch: run.launch,
    job: { id: job.id, status: job.status, url: awx.jobUrl(job.id) },
    cancel: fields.length > 0 ? { why: 'differs' } : run.cancel,
    toldOfOutage: false,
  });
  const summary = summarizeRun(next);
  const changes = [recordRun(next, { kind: 'launched', actor: SYSTEM, data: { job_id: job.id, sought } })];
  if (run.state === 'unknown' || run.toldOfOutage)
    changes.push(notifyRequester(run, { kind: 'launch_found', run: summary }));
  if (run.plan.production)
    changes.push(raiseAlert(rulebook, { kind: 'production_launch', run: summary }, now(), run.place.chat));
  if (fields.length > 0) {
    changes.push(
      { events: [runEvent(next, { kind: 'job_differs', actor: SYSTEM, data: { job_id: job.id, fields } })] },
      raiseAlert(rulebook, { kind: 'job_differs', run: summary, fields }, now()),
    );
  }
  return mergeChanges(...changes);
}
