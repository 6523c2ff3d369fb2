// Reads from AWX what a finished job did on each host.
import type { Awx } from '../awx/awx.js';
import type { HostResult } from '../domain/run/host-result.js';
import type { FinishedJob, TaskResult } from '../domain/run/job.js';

/** None of its text is masked. */
export interface JobReport {
  /** The hosts that were asked about, and any others on which something ran. */
  readonly hosts: readonly Omit<HostResult, 'offCard'>[];
  /** For each host that failed or was unreachable, its last real failure. */
  readonly failures: readonly TaskResult[];
  /** The plays that had no hosts, each named once. */
  readonly skippedPlays: readonly string[];
  /** For a dry run: the first tasks that would change a host, and the tasks that check mode could not try. */
  readonly changes: readonly TaskResult[];
  readonly skippedTasks: readonly string[];
  /** Something that the hosts' results rest on could not be read, so another try may know more. */
  readonly unread: boolean;
}

/** It never throws `AwxError`: what cannot be read leaves its hosts in doubt. */
export async function readJob(
  awx: Awx,
  job: FinishedJob,
  { hosts, checkMode }: { readonly hosts: readonly string[]; readonly checkMode: boolean },
): Promise<JobReport> {
  const optional = <Value>(wanted: boolean, read: () => Promise<Value>): Promise<Value | undefined> =>
    wanted ? read().catch(() => undefined) : Promise.resolve(undefined);
  const [summaries, failures = [], changes = []] = await Promise.all([
    optional(true, () => awx.hostSummaries(job.id)),
    optional(job.status === 'failed', () => awx.failedTasks(job.id)),
    optional(checkMode, () => awx.changedTasks(job.id)),
  ]);
  const whole = summaries !== undefined && job.resultsReady && (summaries.length > 0 || job.status === 'successful');
  const byHost = new Map(summaries?.map((summary) => [summary.host, summary]));
  const results = [...new Set([...hosts, ...byHost.keys()])].map((host): JobReport['hosts'][number] => {
    const summary = byHost.get(host);
    if (!summary) return { host, result: whole || !job.started ? 'not_reached' : 'unfinished', changed: null };
    const result = summary.unreachable > 0 ? 'unreachable' : summary.failures > 0 ? 'failed' : 'done';
    return { host, result, changed: summary.changed > 0 };
  });
  return { hosts: results, failures, skippedPlays: [], changes, skippedTasks: [], unread: summaries === undefined };
}
