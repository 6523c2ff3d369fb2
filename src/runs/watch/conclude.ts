import { AwxError } from '../../awx/awx.js';
import { SYSTEM } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { isFinal, type Job, type Outcome } from '../../domain/run/job.js';
import type { Run, Stage } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { SECOND } from '../../lib/time.js';
import { raiseAlert } from '../../policy/alerts.js';
import { promotionKey } from '../../policy/guards/promotion.js';
import type { RunsContext } from '../context.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';
import { outcomeOf, readResults, touchedHosts } from './outcome.js';

/** One lost event keeps AWX's results unfinished for good. */
const RESULTS_WAIT_MS = 20 * SECOND;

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
export interface EndedJob {
  /** When we first saw it so. */
  readonly since: number;
  readonly listed: Job | undefined;
}

/** Reports a job that has ended, once its results are in. */
export async function concludeRun(
  context: RunsContext,
  run: Run<'running'>,
  { since, listed }: EndedJob,
): Promise<void> {
  const { awx, store, mask } = context;
  const patient = context.now() < since + RESULTS_WAIT_MS;
  const job = await awx.job(run.job.id).catch((error: unknown) => {
    // The list's word is better than none, and a job that AWX hides from us is as good as gone.
    if (!patient && listed) return { ...listed, resultsReady: false };
    if (!patient && error instanceof AwxError && error.why === 'forbidden') return undefined;
    throw error;
  });
  if (!job) return store.commit(reportOutcome(context, run, DELETED, false));

  if (!isFinal(job.status) || (!job.resultsReady && patient)) return;
  const results = await readResults(awx, run, job);
  if (results.unread && patient) return;

  const outcome = outcomeOf(run, job, job.status, results, mask);
  const asConfirmed = !run.plan.checkMode && run.cancel?.why !== 'differs';
  return store.commit(
    reportOutcome(context, run, outcome, outcome.status === 'successful' && asConfirmed && touchedHosts(run, results)),
  );
}

function reportOutcome({ store, now }: RunsContext, run: Run<'running'>, outcome: Outcome, promotes: boolean): Change {
  const next = moveRun(run, stageAfter(run, outcome, promotes, now()));
  const data = {
    job_id: run.job.id,
    status: outcome.status,
    counts: outcome.counts,
    failed_hosts: outcome.failedHosts,
    missed_hosts: outcome.missedHosts,
    extra_hosts: outcome.extraHosts,
    incomplete: outcome.incomplete,
    scm_revision: outcome.scmRevision,
  };
  const summary = summarizeRun(next);
  const { rulebook } = store.rulebooks.known;
  return mergeChanges(
    recordRun(next, { kind: 'outcome', actor: SYSTEM, data }),
    notifyRequester(run, { kind: 'outcome', run: summary, outcome, cancel: run.cancel }),
    next.state === 'failed'
      ? raiseAlert(rulebook, { kind: 'failure', run: summary }, now(), run.place.chat)
      : undefined,
    next.state === 'unknown' ? raiseAlert(rulebook, { kind: 'unknown_launch', run: summary }, now()) : undefined,
  );
}

function stageAfter(
  { launch, cancel, job, plan }: Run<'running'>,
  { status, failedHosts }: Outcome,
  promotes: boolean,
  now: number,
): Extract<Stage, { state: 'successful' | 'failed' | 'canceled' | 'unknown' }> {
  if (status === 'deleted') return { state: 'unknown', launch, cancel, job, since: now };
  const ended = { launch, cancel, job: { ...job, status }, failedHosts };
  if (status !== 'successful') return { ...ended, state: status === 'error' ? 'failed' : status };
  return {
    ...ended,
    state: status,
    promotionKey: promotes ? promotionKey(plan.playbook, plan.environment, plan.vars) : undefined,
  };
}
