import { AwxError } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { summarizeRun } from '../../domain/chat/notice.js';
import { isFinal, type Job, type Outcome } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';
import { SECOND } from '../../lib/time.js';
import { raiseAlert } from '../../policy/alerts.js';
import { promotionKey } from '../../policy/guards/promotion.js';
import type { RunsContext } from '../context.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';
import { outcomeOf, readResults, touchedHosts } from './outcome.js';

/** One lost event keeps AWX's results unfinished for good. */
const RESULTS_WAIT_MS = 20 * SECOND;

const STATE_AFTER = {
  successful: 'successful',
  failed: 'failed',
  error: 'failed',
  canceled: 'canceled',
  deleted: 'unknown',
} as const;

const DELETED: Outcome = {
  status: 'deleted',
  missedHosts: [],
  extraHosts: [],
  failedHosts: [],
  incomplete: true,
  failures: [],
  changes: [],
  explanation: '',
  output: '',
  scmRevision: '',
  elapsedSeconds: 0,
};

/** A job that the bulk poll shows as ended, or no longer shows. */
export interface Ending {
  /** When we first saw it so. */
  readonly since: number;
  readonly listed: Job | undefined;
}

/** Reports a job that has ended, once its results are in. */
export async function conclude(
  context: RunsContext,
  run: Run,
  jobId: number,
  { since, listed }: Ending,
): Promise<void> {
  const { awx, store, mask } = context;
  const patient = context.now() < since + RESULTS_WAIT_MS;
  const job = await awx.job(jobId).catch((error: unknown) => {
    // The list's word is better than none, and a job that AWX hides from us is as good as gone.
    if (!patient && listed) return { ...listed, resultsReady: false };
    if (!patient && error instanceof AwxError && error.why === 'forbidden') return undefined;
    throw error;
  });
  if (!job) return store.commit(reporting(context, run, DELETED, false));

  if (!isFinal(job.status) || (!job.resultsReady && patient)) return;
  const results = await readResults(awx, run, job);
  if (results.unread && patient) return;

  const outcome = outcomeOf(run, job, job.status, results, mask);
  const asConfirmed = !run.plan.checkMode && run.cancel?.why !== 'differs';
  return store.commit(
    reporting(context, run, outcome, outcome.status === 'successful' && asConfirmed && touchedHosts(run, results)),
  );
}

function reporting({ store, now }: RunsContext, run: Run, outcome: Outcome, promotes: boolean): Change {
  const { playbook, environment, vars } = run.plan;
  const { status, counts, failedHosts, missedHosts, extraHosts } = outcome;
  const job = run.job && status !== 'deleted' ? { ...run.job, status } : run.job;
  const next = moveRun(run, STATE_AFTER[status], {
    job,
    failedHosts,
    promotionKey: promotes ? promotionKey(playbook, environment, vars) : undefined,
  });
  const hosts = { failed_hosts: failedHosts, missed_hosts: missedHosts, extra_hosts: extraHosts };
  const data = {
    job_id: job?.id,
    status,
    counts,
    ...hosts,
    incomplete: outcome.incomplete,
    scm_revision: outcome.scmRevision,
  };

  const brief = summarizeRun(next);
  const { rulebook } = store.rulebooks.known;
  return mergeChanges(
    recordRun(next, { kind: 'outcome', actor: SYSTEM, data }),
    notifyRequester(run, { kind: 'outcome', run: brief, outcome, cancel: run.cancel }),
    next.state === 'failed' ? raiseAlert(rulebook, { kind: 'failure', run: brief }, now(), run.place.chat) : undefined,
    next.state === 'unknown' ? raiseAlert(rulebook, { kind: 'unknown_launch', run: brief }, now()) : undefined,
  );
}
