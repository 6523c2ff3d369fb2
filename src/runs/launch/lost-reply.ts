import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import { differingFields, type Job } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';
import { HOUR, SECOND } from '../../lib/time.js';
import { raiseAlert } from '../../policy/alerts.js';
import { findClaimedJobs, findRunsIn } from '../../store/runs.js';
import type { RunsContext } from '../context.js';
import { isOverdue } from '../end.js';
import { moveRun, notifyRequester, recordRun, reviseRun } from '../move.js';
import { adopting } from './reply.js';

/** Most lost launches are found within two seconds, and need no word to anybody. */
const SILENT_MS = 10 * SECOND;

/** Looks in AWX for the job of a launch whose reply never came. It never launches. */
export async function seek(context: RunsContext, run: Run): Promise<void> {
  const { store } = context;
  if (!run.launch || run.job) return;
  // Judged before the search, so that a run is given up only by a search that began after its deadline.
  const now = context.now();
  const search = await matchingJobs(context, run, run.launch).then(
    (jobs) => ({ jobs, error: undefined }),
    (error: unknown) => ({ jobs: [], error }),
  );

  const [job, rival] = search.jobs;
  if (job && !rival) await store.commit(adopting(context, run, job, { sought: true }));
  else if (run.state === 'launching' && (rival || isOverdue(run, now)))
    await store.commit(givingUp(context, run, search.jobs));
  else if (run.state === 'launching' && !run.toldOfOutage && now > run.launch.at + SILENT_MS) {
    await store.commit(
      mergeChanges(
        { runs: [reviseRun(run, { toldOfOutage: true })] },
        notifyRequester(run, { kind: 'launch_lost', run: summarizeRun(run) }),
      ),
    );
  }
  if (search.error instanceof Error) throw search.error;
}

async function matchingJobs({ store, awx }: RunsContext, run: Run, launch: NonNullable<Run['launch']>): Promise<Job[]> {
  const templateId = run.plan.template.id;
  const alike = (await awx.ownJobsAfter(templateId, launch.watermark)).filter(
    (job) => differingFields(launch.body, job).length === 0,
  );
  if (alike.length === 0) return [];
  // Asked in this order, a job of another run is either still in flight or already known.
  const others = (await findRunsIn(store.db, ['launching', 'unknown'])).filter(
    (other) => other.id !== run.id && other.plan.template.id === templateId && !other.job,
  );
  if (others.some(({ state }) => state === 'launching')) return [];
  // Of two lost launches that fit one job, the later has the better claim: the earlier had minutes to show.
  const isLaterRuns = (job: Job): boolean =>
    others.some(
      ({ launch: later }) =>
        later && later.at > launch.at && job.id > later.watermark && differingFields(later.body, job).length === 0,
    );
  const known = await findClaimedJobs(
    store.db,
    alike.map(({ id }) => id),
    launch.at - HOUR,
  );
  return alike.filter((job) => !known.has(job.id) && !isLaterRuns(job));
}

function givingUp({ store, now }: RunsContext, run: Run, candidates: readonly Job[]): Change {
  const next = moveRun(run, 'unknown');
  const brief = summarizeRun(next);
  return mergeChanges(
    recordRun(next, { kind: 'launch_unknown', actor: SYSTEM, data: { candidates: candidates.map(({ id }) => id) } }),
    notifyRequester(run, { kind: 'launch_unknown', run: brief }),
    raiseAlert(store.rulebooks.known.rulebook, { kind: 'unknown_launch', run: brief }, now()),
  );
}
