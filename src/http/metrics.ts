import { Counter, Gauge, Histogram, type Registry } from 'prom-client';
import type { AuditEvent, EventKind } from '../domain/audit/event.js';
import { isFinal } from '../domain/run/job.js';
import { UNFINISHED, type Run } from '../domain/run/run.js';
import { SECOND } from '../lib/time.js';
import type { Gauges } from '../store/gauges.js';

const QUICK = [0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 20, 60, 300];
const SLOW = [5, 15, 30, 60, 120, 300, 600, 1200, 1800, 3600, 7200];

/** These start at zero, since Prometheus sees no increase in a series that is born at one. */
const RARE: readonly EventKind[] = ['bypass', 'job_differs', 'override', 'rulebook_rejected', 'undeliverable'];

interface Activity {
  readonly countEvent: (event: AuditEvent, at: number) => void;
  readonly timeRun: (run: Run, at: number) => void;
  readonly countFailedWrite: () => void;
}

interface Health {
  readonly leading: boolean;
  readonly writable: boolean;
  readonly checkpointsWritten: boolean;
}

/** What this process has committed. Every label is a word of our own, never a person's. */
export function activityMetrics(registry: Registry): Activity {
  const registers = [registry];
  const counter = (name: string, help: string, ...labelNames: string[]): Counter =>
    new Counter({ name, help, labelNames, registers });
  const histogram = (name: string, help: string, buckets: number[], ...labelNames: string[]): Histogram =>
    new Histogram({ name, help, labelNames, buckets, registers });

  const events = counter('interlock_events_total', 'Audit events other than messages.', 'kind');
  const decisions = counter('interlock_decisions_total', 'Decisions and questions.', 'stage', 'verdict');
  const reasons = counter('interlock_decision_reasons_total', 'The reason codes of decisions.', 'verdict', 'reason');
  const modelCalls = counter('interlock_model_calls_total', 'Calls to the model.', 'result');
  const failedWrites = counter('interlock_failed_writes_total', 'Writes that the database could not take.');
  const modelTime = histogram('interlock_model_call_seconds', 'How long the model took.', QUICK, 'result');
  const toAnswer = histogram('interlock_message_to_answer_seconds', 'From a request to its queued answer.', QUICK);
  const toLaunch = histogram('interlock_yes_to_launch_seconds', 'From a yes to the launch call.', QUICK);
  const jobTime = histogram('interlock_job_seconds', 'From the launch call to the outcome.', SLOW, 'outcome');
  for (const kind of RARE) events.inc({ kind }, 0);
  reasons.inc({ verdict: 'error', reason: 'awx_unavailable' }, 0);

  return {
    countFailedWrite: () => failedWrites.inc(),

    countEvent({ kind, data }, at) {
      events.inc({ kind });
      if ((kind === 'decision' || kind === 'question') && data.verdict !== undefined) {
        const { verdict, stage = 'card' } = data;
        decisions.inc({ stage, verdict });
        for (const reason of data.reasons ?? []) reasons.inc({ verdict, reason });
      }
      // The event that opens a request is committed together with its answer.
      if ((kind === 'decision' || kind === 'reading') && data.requested_at !== undefined)
        toAnswer.observe(seconds(Date.parse(data.requested_at), at));
      if (kind === 'reading' && data.model_call) {
        const { duration_ms: ms, failure: result = 'ok' } = data.model_call;
        modelCalls.inc({ result });
        modelTime.observe({ result }, ms / SECOND);
      }
    },

    timeRun(run, at) {
      const justLaunched = run.state === 'launching' && !run.toldOfOutage && !run.cancel;
      // A wait for approvers or for a set time is not ours.
      if (justLaunched && !run.later && run.approvedBy.length === 0)
        toLaunch.observe(seconds(run.confirmedAt, run.launch.at));
      if (run.state !== 'running' && 'job' in run && run.job && isFinal(run.job.status))
        jobTime.observe({ outcome: run.state }, seconds(run.launch.at, at));
    },
  };
}

/** The two times may come from different replicas' clocks. */
function seconds(from: number, to: number): number {
  return Math.max(0, to - from) / SECOND;
}

/** Returns what sets the gauges for one scrape. With no answer from the database, its figures are absent, not stale. */
export function gaugeMetrics(registry: Registry): (stored: Gauges | undefined, health: Health) => void {
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name, help, labelNames, registers: [registry] });

  const up = gauge('interlock_database_up', '1 if the database answered this scrape.');
  const takesWrites = gauge('interlock_database_writable', '1 if the database took a trial write.');
  const signing = gauge('interlock_checkpoints_writable', '0 while checkpoints cannot be written.');
  const leader = gauge('interlock_leader', '1 if this process runs the loops.');
  const size = gauge('interlock_queue_size', 'Waiting updates, messages and confirmed runs.', 'queue');
  const age = gauge('interlock_queue_age_seconds', 'How long the oldest in the queue has waited.', 'queue');
  const runs = gauge('interlock_runs', 'Runs that have not ended.', 'state');
  const unknown = gauge('interlock_unknown_launches', 'Runs that an operator must settle.');
  const paused = gauge('interlock_paused', '1 under the stop switch. The environment * is all of them.', 'environment');
  const version = gauge('interlock_rulebook_version', 'The version of the rulebook in force.');

  return (stored, { leading, writable, checkpointsWritten }) => {
    up.set(stored ? 1 : 0);
    takesWrites.set(writable ? 1 : 0);
    signing.set(checkpointsWritten ? 1 : 0);
    leader.set(leading ? 1 : 0);
    for (const labelled of [size, age, runs, paused]) labelled.reset();
    for (const plain of [unknown, version]) plain.remove();
    if (!stored) return;

    for (const { queue, ...backlog } of stored.queues) {
      size.set({ queue }, backlog.size);
      age.set({ queue }, backlog.age);
    }
    for (const state of UNFINISHED) runs.set({ state }, stored.runs[state] ?? 0);
    unknown.set(stored.runs.unknown ?? 0);
    paused.set({ environment: '*' }, 0);
    for (const environment of stored.paused) paused.set({ environment: environment || '*' }, 1);
    version.set(stored.rulebookVersion);
  };
}
