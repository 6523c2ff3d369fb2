// A job's events, host summaries and output, made up from how it ended.
import type { SandboxJob } from './jobs.js';

const FAILED = 'The service did not become healthy in time';
const UNREACHABLE = 'Failed to connect to the host via ssh: Connection timed out';
const GATHER = 'Gathering Facts';

export interface JobEvent {
  readonly event: 'runner_on_ok' | 'runner_on_failed' | 'runner_on_unreachable';
  readonly host_name: string;
  readonly task: string;
  readonly changed: boolean;
  readonly failed: boolean;
  readonly event_data: { readonly res: { readonly msg?: string } };
}

interface Summary {
  readonly host_name: string;
  readonly ok: number;
  readonly changed: number;
  readonly failures: number;
  readonly dark: number;
  readonly skipped: number;
  readonly failed: boolean;
}

/** Every playbook has two tasks: it gathers facts, and then does what its name says. */
export function eventsOf(job: SandboxJob): JobEvent[] {
  const event = (kind: JobEvent['event'], host_name: string, task: string, msg?: string): JobEvent => ({
    event: kind,
    host_name,
    task,
    changed: kind === 'runner_on_ok' && task !== GATHER,
    failed: kind !== 'runner_on_ok',
    event_data: { res: { msg } },
  });
  const { name } = job.template;
  const dark = new Set(job.ending.unreachableHosts);
  const failed = new Set(job.ending.failedHosts);
  const gathering = job.hosts.map((host) =>
    dark.has(host) ? event('runner_on_unreachable', host, GATHER, UNREACHABLE) : event('runner_on_ok', host, GATHER),
  );
  if (!hasRecap(job)) return gathering;
  const work = job.hosts
    .filter((host) => !dark.has(host))
    .map((host) =>
      failed.has(host)
        ? event('runner_on_failed', host, name, job.ending.message ?? FAILED)
        : event('runner_on_ok', host, name),
    );
  return [...gathering, ...work];
}

/** A job that a cancel cut short has none, although tasks have run. */
export function summariesOf(job: SandboxJob): Summary[] {
  if (!hasRecap(job)) return [];
  const dark = new Set(job.ending.unreachableHosts);
  const failed = new Set(job.ending.failedHosts);
  return job.hosts.toSorted().map((host_name) => {
    const counts = { host_name, ok: 0, changed: 0, failures: 0, dark: 0, skipped: 0, failed: true };
    if (dark.has(host_name)) return { ...counts, dark: 1 };
    return failed.has(host_name) ? { ...counts, ok: 1, failures: 1 } : { ...counts, ok: 2, changed: 1, failed: false };
  });
}

/** Each host is counted once, and zeros are left out. */
export function hostStatusCounts(job: SandboxJob): Record<string, number> | null {
  if (!hasRecap(job)) return null;
  const counts: Record<string, number> = {};
  for (const { dark, failures } of summariesOf(job)) {
    const status = dark ? 'dark' : failures ? 'failures' : 'changed';
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

export function stdoutOf(job: SandboxJob): string {
  if (job.resultsReady && job.ending.stdout !== undefined) return job.ending.stdout;
  if (job.startedAt === undefined) return '';
  if (job.status === 'failed' && job.hosts.length === 0) {
    return 'ERROR! Specified inventory, host pattern and/or --limit leaves us with no hosts to target.\n';
  }
  const lines = ansibleHeading(`PLAY [${job.template.name}]`);
  if (job.hosts.length === 0) lines.push('skipping: no hosts matched');
  let task = '';
  for (const event of eventsOf(job)) {
    if (event.task !== task) lines.push(...ansibleHeading(`TASK [${event.task}]`));
    task = event.task;
    lines.push(eventLine(event));
  }
  const recap = hasRecap(job) ? [...ansibleHeading('PLAY RECAP'), ...summariesOf(job).map(recapLine)] : [];
  return `${[...lines, ...recap].join('\n')}\n`;
}

function hasRecap({ status, resultsReady, hosts, ending }: SandboxJob): boolean {
  // A cancel that comes as the playbook ends leaves the job `canceled`, with full results.
  const played = status === 'failed' || (status === 'canceled' && ending.ranOn !== undefined);
  return resultsReady && (status === 'successful' || (played && hosts.length > 0));
}

function ansibleHeading(title: string): string[] {
  return ['', `${title} `.padEnd(80, '*')];
}

function eventLine({ event, host_name, changed, event_data }: JobEvent): string {
  if (event === 'runner_on_ok') return `${changed ? 'changed' : 'ok'}: [${host_name}]`;
  const verdict = event === 'runner_on_failed' ? 'FAILED' : 'UNREACHABLE';
  return `fatal: [${host_name}]: ${verdict}! => {"changed": false, "msg": ${JSON.stringify(event_data.res.msg)}}`;
}

function recapLine({ host_name, ok, changed, dark, failures, skipped }: Summary): string {
  const counts = { ok, changed, unreachable: dark, failed: failures, skipped, rescued: 0, ignored: 0 };
  const columns = Object.entries(counts).map(([name, count]) => `${name}=${String(count).padEnd(4)}`);
  return `${host_name.padEnd(26)} : ${columns.join(' ')}`;
}
