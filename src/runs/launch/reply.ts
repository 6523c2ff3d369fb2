import type { LaunchReply } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import { differingFields, type Job } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';
import { raiseAlert } from '../../policy/alerts.js';
import type { RunsContext } from '../context.js';
import { amendRun, moveRun, notifyRequester, recordRun, runEvent } from '../move.js';

/** After a lost reply, as after a crash here, the run stays `launching` and its job is sought. */
export async function recordReply(context: RunsContext, launched: Run, reply: LaunchReply): Promise<void> {
  if (reply.kind === 'lost') {
    context.log.warn({ request_id: launched.requestId, why: reply.why }, 'the reply to a launch was lost');
    return;
  }
  await amendRun(context.store, launched.id, (run) => {
    if (run.state !== 'launching' && run.state !== 'unknown') return undefined;
    if (reply.kind === 'accepted') return adopting(context, run, reply.job, { ignored: reply.ignoredFields });
    const why = context.mask(reply.why);
    const next = moveRun(run, 'not_launched');
    return mergeChanges(
      recordRun(next, { kind: 'not_launched', actor: SYSTEM, text: why }),
      notifyRequester(run, { kind: 'not_launched', run: summarizeRun(next), why }),
    );
  });
}

/** Ties a run to its job. A job that is not what was confirmed is cancelled, as the last defence. */
export function adopting(
  { store, awx, now }: Omit<RunsContext, 'awxReader' | 'mask' | 'log'>,
  run: Run,
  job: Job,
  how: { ignored?: readonly string[]; sought?: true },
): Change {
  const { rulebook } = store.rulebooks.known;
  const fields = [...new Set([...(how.ignored ?? []), ...differingFields(run.launch?.body ?? run.plan.body, job)])];
  const cancel = fields.length > 0 ? ({ why: 'differs' } as const) : run.cancel;
  const next = moveRun(run, 'running', {
    job: { id: job.id, status: job.status, url: awx.jobUrl(job.id) },
    cancel,
    toldOfOutage: false,
  });
  const brief = summarizeRun(next);
  return mergeChanges(
    recordRun(next, { kind: 'launched', actor: SYSTEM, data: { job_id: job.id, sought: how.sought } }),
    run.state === 'unknown' || run.toldOfOutage
      ? notifyRequester(run, { kind: 'launch_found', run: brief })
      : undefined,
    run.plan.production
      ? raiseAlert(rulebook, { kind: 'production_launch', run: brief }, now(), run.place.chat)
      : undefined,
    fields.length > 0
      ? { events: [runEvent(next, { kind: 'job_differs', actor: SYSTEM, data: { job_id: job.id, fields } })] }
      : undefined,
    fields.length > 0 ? raiseAlert(rulebook, { kind: 'job_differs', run: brief, fields }, now()) : undefined,
  );
}
