import type { Awx } from '../../awx/awx.js';
import type { Mask } from '../../domain/mask.js';
import type { HostSummary, Job, Outcome, TaskResult } from '../../domain/run/job.js';
import type { Run } from '../../domain/run/run.js';

const LINES_ON_FAILURE = 20;
const LINES_ON_REQUEST = 60;
const UNEVENTFUL_ROW = /^\S+ +: ok=\d+ +changed=\d+ +unreachable=0 +failed=0\b|^(?:ok|changed|skipping): \[\S+\]$/;

export interface JobResults {
  readonly summaries: readonly HostSummary[];
  readonly failures: readonly TaskResult[];
  readonly changes: readonly TaskResult[];
  readonly output: string;
  /** The hosts' results could not be read. */
  readonly unread: boolean;
}

/** Reads what the outcome will show. Only the hosts' results are worth waiting for: the rest is left out if it fails. */
export async function readResults(awx: Awx, run: Run, job: Job): Promise<JobResults> {
  const failed = job.status === 'failed' || job.status === 'error';
  const optional = <Value>(wanted: boolean, read: () => Promise<Value>): Promise<Value | undefined> =>
    wanted ? read().catch(() => undefined) : Promise.resolve(undefined);
  const [summaries, failures = [], changes = [], output] = await Promise.all([
    optional(true, () => awx.hostSummaries(job.id)),
    optional(failed, () => awx.failedTasks(job.id)),
    optional(run.plan.checkMode, () => awx.changedTasks(job.id)),
    optional(failed || run.showOutput, () => awx.outputTail(job.id)),
  ]);
  // Where a dry run's changes cannot be listed, its output is the next best.
  const unlisted = run.plan.checkMode && changes.length === 0 && summaries?.some(({ changed }) => changed > 0) === true;
  const tail = output ?? (await optional(unlisted, () => awx.outputTail(job.id)));
  return { summaries: summaries ?? [], failures, changes, output: tail ?? '', unread: summaries === undefined };
}

export function outcomeOf(
  run: Run,
  job: Job & { resultsReady: boolean },
  status: Outcome['status'],
  results: JobResults,
  mask: Mask,
): Outcome {
  const { summaries } = results;
  const { hosts, alsoLimit } = run.plan;
  const incomplete = results.unread || !job.resultsReady;
  // A job that was cancelled, or failed before its first play, has no results: that says nothing about its hosts.
  const counted = summaries.length > 0 || (status === 'successful' && !incomplete);
  const ran = new Set(summaries.map(({ host }) => host));
  const shown = new Set([...hosts, ...alsoLimit, 'localhost']);
  const masked = (tasks: readonly TaskResult[]): TaskResult[] =>
    tasks.map(({ host, task, message }) => ({ host, task: mask(task), message: mask(message) }));
  return {
    status,
    counts: counted ? countHosts(summaries) : undefined,
    missedHosts: counted ? hosts.filter((host) => !ran.has(host)) : [],
    extraHosts: [...ran].filter((host) => !shown.has(host)),
    failedHosts: summaries.filter(({ failures, unreachable }) => failures + unreachable > 0).map(({ host }) => host),
    incomplete,
    failures: masked(results.failures),
    changes: masked(results.changes),
    explanation: mask(job.explanation),
    // Masked before it is cut, since a cut can take away what shows a secret to be one.
    output: lastLines(mask(results.output), run.showOutput ? LINES_ON_REQUEST : LINES_ON_FAILURE),
    scmRevision: job.scmRevision,
    elapsedSeconds: job.elapsedSeconds,
  };
}

/** Whether tasks really ran on a host that the card showed. */
export function touchedHosts({ plan }: Run, { summaries }: JobResults): boolean {
  const shown = new Set(plan.hosts.length > 0 ? plan.hosts : plan.alsoLimit);
  return summaries.some(({ host, ok, changed }) => shown.has(host) && ok + changed > 0);
}

function countHosts(summaries: readonly HostSummary[]): Outcome['counts'] {
  const counts = { ok: 0, changed: 0, failed: 0, unreachable: 0 };
  for (const { unreachable, failures, changed } of summaries) {
    counts[unreachable > 0 ? 'unreachable' : failures > 0 ? 'failed' : changed > 0 ? 'changed' : 'ok']++;
  }
  return counts;
}

function lastLines(text: string, count: number): string {
  const lines = text.split(/\r?\n/).flatMap((line) => line.trimEnd() || []);
  // Each task and the recap have a row for every host, which would crowd out all that tells what happened.
  const crowded = lines.filter((line) => UNEVENTFUL_ROW.test(line)).length > count / 4;
  const eventful = crowded ? lines.filter((line) => !UNEVENTFUL_ROW.test(line)) : lines;
  return eventful.slice(-count).join('\n');
}
