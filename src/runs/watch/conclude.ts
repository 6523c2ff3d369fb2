import { AwxError } from '../../awx/awx.js';
import { SYSTEM, type RunEvent } from '../../domain/audit/event.js';
import { mergeChanges, type Change } from '../../domain/change.js';
import { groupEqualFailures } from '../../domain/run/failures.js';
import { countHosts, hostsOffCard, hostsWith, restOf } from '../../domain/run/host-result.js';
import { isFinal, type Job } from '../../domain/run/job.js';
import { endingOf, unexpectedSkips, type Outcome, type OutcomeText } from '../../domain/run/outcome.js';
import type { Run, Stage } from '../../domain/run/run.js';
import { summarizeRun } from '../../domain/run/summary.js';
import { SECOND } from '../../lib/time.js';
import { raiseAlert } from '../../policy/alerts.js';
import { toJsonb } from '../../store/schema/columns.js';
import type { RunsContext } from '../context.js';
import { moveRun, notifyRequester, recordRun } from '../move.js';
import { outcomeOfDeletedJob, readOutcome } from './outcome.js';

/** One lost event keeps AWX's results unfinished for good. */
const RESULTS_WAIT_MS = 20 * SECOND;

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
  const { awx, store } = context;
  const patient = context.now() < since + RESULTS_WAIT_MS;
  const job = await awx.job(run.job.id).catch((error: unknown) => {
    // The list's word is better than none, and a job that AWX hides from us is as good as gone.
    if (!patient && listed) return { ...listed, resultsReady: false, traceback: '' };
    if (!patient && error instanceof AwxError && error.why === 'forbidden') return undefined;
    throw error;
  });
  if (!job) return store.commit(reportOutcome(context, run, outcomeOfDeletedJob(run)));

  const { status } = job;
  if (!isFinal(status) || (!job.resultsReady && patient)) return;
  const { outcome, unread } = await readOutcome(context, run, { ...job, status });
  if (unread && patient) return;
  return store.commit(reportOutcome(context, run, outcome));
}

function reportOutcome({ store, now }: RunsContext, run: Run<'running'>, outcome: Outcome): Change {
  const next = moveRun(run, stageAfter(run, outcome, now()));
  const summary = summarizeRun(next);
  // An unknown run still holds its hosts.
  const rest = next.state === 'unknown' ? 0 : restOf(run.plan, outcome.hosts).length;
  const { rulebook } = store.rulebooks.known;
  return mergeChanges(
    recordRun(next, outcomeEvent(run, outcome)),
    { results: [{ run: next, hosts: outcome.hosts }] },
    notifyRequester(run, { kind: 'outcome', run: summary, outcome, cancel: run.cancel, rest }),
    next.state === 'failed' || next.state === 'partial'
      ? raiseAlert(rulebook, { kind: 'failure', run: summary }, now(), run.place.chat)
      : undefined,
    next.state === 'unknown' ? raiseAlert(rulebook, { kind: 'unknown_launch', run: summary }, now()) : undefined,
  );
}

function outcomeEvent({ job }: Run<'running'>, outcome: Outcome): RunEvent {
  const { status, hosts, incomplete, skippedPlays, skippedTasks, explanation } = outcome;
  const data = {
    job_id: job.id,
    status,
    counts: countHosts(hosts),
    done_hosts: hostsWith(hosts, 'done'),
    failed_hosts: hostsWith(hosts, 'failed', 'unreachable'),
    unfinished_hosts: hostsWith(hosts, 'unfinished'),
    missed_hosts: hostsWith(hosts, 'not_reached'),
    extra_hosts: hostsOffCard(hosts),
    skipped_plays: skippedPlays.length,
    skipped_tasks: skippedTasks.length,
    incomplete,
    scm_revision: outcome.scmRevision,
    passed_revisions: outcome.passedOther?.commits,
  };
  const failures = groupEqualFailures(outcome.failures);
  const words: OutcomeText = { failures, skipped_plays: skippedPlays, skipped_tasks: skippedTasks, explanation };
  const text =
    failures.length + skippedPlays.length + skippedTasks.length > 0 || explanation ? toJsonb(words) : undefined;
  return { kind: 'outcome', actor: SYSTEM, data, text };
}

function stageAfter(
  { launch, cancel, job }: Run<'running'>,
  outcome: Outcome,
  now: number,
): Extract<Stage, { state: ReturnType<typeof endingOf> }> {
  const { status } = outcome;
  const state = endingOf(outcome);
  if (status === 'deleted' || state === 'unknown') return { state: 'unknown', launch, cancel, job, since: now };
  const skippedPlays = unexpectedSkips(outcome);
  // A job that stopped early may not have come to the plays that it would skip.
  const knowsSkips = skippedPlays.length > 0 || (status === 'successful' && !outcome.incomplete);
  return {
    state,
    launch,
    cancel,
    job: { ...job, status },
    skippedPlays: knowsSkips ? skippedPlays : undefined,
    incomplete: outcome.incomplete || undefined,
  };
}
