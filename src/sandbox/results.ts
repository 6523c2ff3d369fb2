// Turns a job's events into rows, host summaries and output, as AWX does.
import { stripVTControlCharacters } from 'node:util';
import { z } from 'zod';
import { isFinal } from '../domain/run/job.js';
import type { RunnerEvent } from './ending.js';
import type { SandboxJob } from './jobs.js';
import { NO_HOSTS_TO_TARGET, playOut } from './playbook.js';

const FAILED_EVENTS = ['runner_on_failed', 'runner_on_unreachable', 'runner_item_on_failed', 'error'];
/** A host is counted under the last of these that it has. */
const STATUSES = ['skipped', 'ok', 'changed', 'failures', 'dark'] as const;
const COUNTS = [...STATUSES, 'processed', 'ignored', 'rescued'] as const;

export interface EventRow extends Required<RunnerEvent> {
  readonly counter: number;
  readonly host_name: string;
  readonly play: string;
  readonly task: string;
  readonly changed: boolean;
  readonly failed: boolean;
}

type Summary = Record<(typeof COUNTS)[number], number> & { readonly host_name: string; readonly failed: boolean };

const statsSchema = z.object(Object.fromEntries(COUNTS.map((key) => [key, z.record(z.string(), z.int()).catch({})])));
const finalRows = new WeakMap<SandboxJob, EventRow[]>();

export function eventsOf(job: SandboxJob): EventRow[] {
  const rows = finalRows.get(job) ?? toRows(emittedBy(job));
  if (job.resultsReady) finalRows.set(job, rows);
  return rows;
}

function emittedBy(job: SandboxJob): readonly RunnerEvent[] {
  const { status, resultsReady, hosts, ending } = job;
  if (ending.events) return ending.events.filter(({ event }) => resultsReady || event !== 'playbook_on_stats');
  if (job.startedAt === undefined || ending.traceback !== undefined) return [];
  if (status === 'failed' && hosts.length === 0) return [NO_HOSTS_TO_TARGET];
  // A cancel that comes as the playbook ends leaves the job `canceled`, with full results.
  const played = status === 'canceled' ? ending.ranOn !== undefined : isFinal(status) && status !== 'error';
  return playOut(job.template.name, hosts, ending, !(played && resultsReady));
}

function toRows(events: readonly RunnerEvent[]): EventRow[] {
  const text = (value: unknown): string => (typeof value === 'string' ? value.trim() : '');
  let taskStart: { changed: boolean } | undefined;
  return events.map(({ event, stdout = '', event_data = {} }, index) => {
    const { host, play, task, res, ignore_errors } = event_data;
    const changed = typeof res === 'object' && res !== null && 'changed' in res && Boolean(res.changed);
    const failed = FAILED_EVENTS.includes(event) && !ignore_errors;
    const names = { host_name: text(host), play: text(play), task: text(task) };
    const row = { event, counter: index + 1, ...names, changed, failed, stdout, event_data };
    // AWX marks a task's start as changed if any of its results is.
    if (event === 'playbook_on_task_start') taskStart = row;
    else if (changed && taskStart) taskStart.changed = true;
    return row;
  });
}

/** They come from the recap, so a job that was cut short has none, although tasks have run. */
export function summariesOf(job: SandboxJob): Summary[] {
  const stats = statsOf(job) ?? {};
  const hosts = new Set(Object.values(stats).flatMap((byHost) => Object.keys(byHost)));
  return [...hosts].sort().map((host_name) => {
    const of = (key: (typeof COUNTS)[number]): number => stats[key]?.[host_name] ?? 0;
    const trouble = { failures: of('failures'), dark: of('dark'), ignored: of('ignored'), rescued: of('rescued') };
    const counts = { ok: of('ok'), changed: of('changed'), skipped: of('skipped'), processed: 1, ...trouble };
    return { host_name, ...counts, failed: counts.failures + counts.dark > 0 };
  });
}

/** Each host is counted once, and zeros are left out. */
export function hostStatusCounts(job: SandboxJob): Record<string, number> | null {
  if (!statsOf(job)) return null;
  const counts: Record<string, number> = {};
  for (const summary of summariesOf(job)) {
    const status = STATUSES.findLast((key) => summary[key] > 0);
    if (status) counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}

export function stdoutOf(job: SandboxJob): string {
  if (job.resultsReady && job.ending.stdout !== undefined) return job.ending.stdout;
  const printed = eventsOf(job).map(({ stdout }) => stdout && `${stdout}\n`);
  return stripVTControlCharacters(printed.join('')).replaceAll('\r\n', '\n');
}

function statsOf(job: SandboxJob): z.infer<typeof statsSchema> | undefined {
  const stats = eventsOf(job).findLast(({ event }) => event === 'playbook_on_stats');
  return stats && statsSchema.parse(stats.event_data);
}
