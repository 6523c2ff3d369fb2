// Reads what a finished job did: its hosts' counts, its tasks and the end of its output.
import { z } from 'zod';
import type { HostSummary, TaskResult } from '../domain/run/job.js';
import { PAGE_SIZE, type AwxHttp, type AwxQuery } from './http.js';
import { fallBackOnStatus } from './reply.js';

const TAIL_BYTES = 64 * 1024;
const FAILED_TASKS = 5;
const CHANGED_TASKS = 50;
const EVENTS_READ = 500;
const FAILURES = ['runner_on_failed', 'runner_on_unreachable'];

const summaryRow = z
  .object({
    host_name: z.string(),
    ok: z.number(),
    changed: z.number(),
    failures: z.number(),
    dark: z.number(),
    skipped: z.number().default(0),
  })
  .transform(({ host_name, dark, ...counts }): HostSummary => ({ host: host_name, unreachable: dark, ...counts }));

const taskOutput = z.object({ msg: z.unknown().optional(), stderr: z.unknown().optional() });
const taskReply = taskOutput.extend({
  censored: z.string().optional(),
  results: z
    .array(taskOutput.extend({ failed: z.boolean().optional() }))
    .optional()
    .catch(undefined),
});
const eventRow = z.object({
  event: z.string(),
  host_name: z.string().default(''),
  task: z.string().default(''),
  changed: z.boolean().default(false),
  failed: z.boolean().optional(),
  event_data: z.object({ ignore_errors: z.unknown().optional(), res: taskReply.catch({}) }).catch({ res: {} }),
});
type EventRow = z.infer<typeof eventRow>;

export function hostSummaries(http: AwxHttp, jobId: number): Promise<HostSummary[]> {
  return http.list(summaryRow, `jobs/${jobId}/job_host_summaries/`, { order_by: 'host_name', page_size: PAGE_SIZE });
}

export function failedTasks(http: AwxHttp, jobId: number): Promise<TaskResult[]> {
  const isWanted = ({ event, failed, event_data }: EventRow): boolean =>
    FAILURES.includes(event) && failed !== false && !event_data.ignore_errors;
  return fallBackOnStatus([400, 404], [], firstTasks(http, jobId, { event__in: FAILURES }, isWanted, FAILED_TASKS));
}

export function changedTasks(http: AwxHttp, jobId: number): Promise<TaskResult[]> {
  const isWanted = ({ event, changed }: EventRow): boolean => event === 'runner_on_ok' && changed;
  const query = { event__in: 'runner_on_ok', changed: 'true', page_size: CHANGED_TASKS };
  return fallBackOnStatus([400, 404], [], firstTasks(http, jobId, query, isWanted, CHANGED_TASKS));
}

export async function outputTail(http: AwxHttp, jobId: number): Promise<string> {
  const read = (format: string): Promise<string> => http.tail(`jobs/${jobId}/stdout/`, { format }, TAIL_BYTES);
  const text = await read('txt');
  // Over 1 MiB, AWX answers 200 with a notice in place of the output.
  return text.startsWith('Standard Output too large')
    ? fallBackOnStatus([400, 404, 406], text, read('txt_download'))
    : text;
}

async function firstTasks(
  http: AwxHttp,
  jobId: number,
  query: AwxQuery,
  isWanted: (event: EventRow) => boolean,
  most: number,
): Promise<TaskResult[]> {
  const tasks: TaskResult[] = [];
  let read = 0;
  for await (const event of http.rows(eventRow, `jobs/${jobId}/job_events/`, { ...query, order_by: 'counter' })) {
    if (isWanted(event)) tasks.push({ host: event.host_name, task: event.task, message: messageOf(event) });
    read += 1;
    if (tasks.length === most || read === EVENTS_READ) break;
  }
  return tasks;
}

/** A command's `msg` says only "non-zero return code", and a loop's only that an item failed. */
function messageOf({ event, event_data: { res } }: EventRow): string {
  const { msg, stderr } = res.results?.find((item) => item.failed) ?? res;
  return [res.censored, msg, FAILURES.includes(event) ? stderr : undefined]
    .filter((part) => part !== undefined && part !== null && part !== '')
    .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
    .join(': ');
}
