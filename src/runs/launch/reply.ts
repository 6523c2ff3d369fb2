// Ties a launch to its job: by AWX's reply or, when that was lost, by a search.
import type { LaunchReply } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { differingFields } from '../../domain/run/job-differences.js';
import type { Job } from '../../domain/run/job.js';
import { jobOf, type Run } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { HOUR, SECOND } from '../../lib/time.js';
import { raiseAlert } from '../../policy/alerts.js';
import { findClaimedJobs, findRunsIn } from '../../store/runs.js';
import type { RunsContext } from '../context.js';
import { isOverdue } from '../end.js';
import { amendRun, moveRun, notifyRequester, recordRun, reviseRun, runEvent } from '../move.js';

/** Most lost launches are found within two seconds, and need no word to anybody. */
const SILENT_MS = 10 * SECOND;

/** After a lost reply, as after a crash here, the run stays `launching` and its job is sought. */
export async function commitLaunchReply(context: RunsContext, launched: Run, reply: LaunchReply): Promise<void> {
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
function adoptJob(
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

/** Looks in AWX for the job of a launch whose reply never came. It never launches. */
export async function seekLostJob(context: RunsContext, run: Run<'launching' | 'unknown'>): Promise<void> {
  // Taken before the search, so that a run is given up only by a search that began after its deadline.
  const now = context.now();
  let candidates: Job[] = [];
  try {
    candidates = await findCandidateJobs(context, run);
  } finally {
    // A search that fails has found nothing, and the run's deadline still holds.
    const change = concludeSearch(context, run, candidates, now);
    if (change) await context.store.commit(change);
  }
}

async function findCandidateJobs(
  { store, awx }: RunsContext,
  { id, plan, launch }: Run<'launching' | 'unknown'>,
): Promise<Job[]> {
  const templateId = plan.template.id;
  const fits = (job: Job, { body }: typeof launch): boolean => differingFields(body, job).length === 0;
  const alike = (await awx.ownJobsAfter(templateId, launch.watermark)).filter((job) => fits(job, launch));
  if (alike.length === 0) return [];
  // Asked in this order, a job of another run is either still in flight or already known.
  const others = (await findRunsIn(store.db, ['launching', 'unknown'])).filter(
    (other) => other.id !== id && other.plan.template.id === templateId && !jobOf(other),
  );
  if (others.some(({ state }) => state === 'launching')) return [];
  const claimed = await findClaimedJobs(
    store.db,
    alike.map((job) => job.id),
    launch.at - HOUR,
  );
  // Of two lost launches that fit one job, the later has the better claim: the earlier had minutes to show.
  const fitsLaterLaunch = (job: Job): boolean =>
    others.some(({ launch: other }) => other.at > launch.at && job.id > other.watermark && fits(job, other));
  return alike.filter((job) => !claimed.has(job.id) && !fitsLaterLaunch(job));
}

function concludeSearch(
  context: RunsContext,
  run: Run<'launching' | 'unknown'>,
  candidates: readonly Job[],
  now: number,
): Change | undefined {
  const [job, rival] = candidates;
  if (job && !rival) return adoptJob(context, run, job, { sought: true });
  if (run.state === 'unknown') return undefined;
  if (rival || isOverdue(run, now)) return markUnknown(context, run, candidates);
  if (run.toldOfOutage || now <= run.launch.at + SILENT_MS) return undefined;
  return mergeChanges(
    { runs: [reviseRun(run, { toldOfOutage: true })] },
    notifyRequester(run, { kind: 'launch_lost', run: summarizeRun(run) }),
  );
}

function markUnknown({ store, now }: RunsContext, run: Run<'launching'>, candidates: readonly Job[]): Change {
  const next = moveRun(run, { state: 'unknown', launch: run.launch, cancel: run.cancel, since: now() });
  const summary = summarizeRun(next);
  return mergeChanges(
    recordRun(next, { kind: 'launch_unknown', actor: SYSTEM, data: { candidates: candidates.map(({ id }) => id) } }),
    notifyRequester(run, { kind: 'launch_unknown', run: summary }),
    raiseAlert(store.rulebooks.known.rulebook, { kind: 'unknown_launch', run: summary }, now()),
  );
}
