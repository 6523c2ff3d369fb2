// Reads a finished job's events.
import { z } from 'zod';
import type { JobEvent, JobEventKind, JobEvents } from '../domain/run/job-event.js';
import type { TaskResult } from '../domain/run/job.js';
import { fewAtATime } from './few-at-a-time.js';
import { PAGE_SIZE, type AwxHttp } from './http.js';
import { fallBackOnStatus } from './reply.js';

/** 10,000 events. */
const MOST_PAGES = 50;
const CHANGED_TASKS = 50;
const CHANGES_SOUGHT_AMONG = 500;
const FAILURES = ['runner_on_failed', 'runner_on_unreachable'];
/** Ansible gives the reason for a skip only when it is verbose. */
const FALSE_CONDITION = /Conditional result was False|false_condition/;

const text = z.string().catch('');
const taskOutput = z.object({ msg: z.unknown().optional(), stderr: z.unknown().optional() });
const taskReply = taskOutput.extend({
  censored: z.string().optional(),
  reason: z.unknown().optional(),
  skip_reason: z.unknown().optional(),
  results: z
    .array(taskOutput.extend({ failed: z.boolean().optional() }))
    .optional()
    .catch(undefined),
});
const eventData = z.object({
  play_uuid: text,
  task_path: text,
  task_action: text,
  resolved_action: text,
  is_conditional: z.boolean().catch(false),
  ignore_errors: z.unknown().optional(),
  res: taskReply.catch({}),
});
const eventRow = z.object({
  event: z.string(),
  counter: z.int().optional(),
  host_name: text,
  play: text,
  task: text,
  stdout: text,
  changed: z.boolean().default(false),
  failed: z.boolean().optional(),
  event_data: eventData.catch(eventData.parse({})),
});
type EventRow = z.infer<typeof eventRow>;
const eventPage = z.object({ count: z.int().catch(0), next: z.string().nullish(), results: z.array(eventRow) });

export async function jobEvents(
  http: AwxHttp,
  jobId: number,
  kinds: readonly JobEventKind[],
  after = 0,
): Promise<JobEvents | undefined> {
  const query = { event__in: kinds, counter__gt: after || undefined, order_by: 'counter', page_size: PAGE_SIZE };
  const read = (page?: number): Promise<z.infer<typeof eventPage>> =>
    http.get(eventPage, `jobs/${jobId}/job_events/`, { ...query, page });
  const first = await fallBackOnStatus([400, 404], undefined, read());
  if (!first) return undefined;

  // An administrator may have set a smaller page than we ask for.
  const size = Math.max(1, first.results.length);
  const last = first.next ? Math.ceil(first.count / size) : 1;
  if (first.next && last < 2) return { events: [], whole: false };
  const pages = Array.from({ length: Math.min(last, MOST_PAGES) }, (_, back) => last - back).reverse();
  const events = await fewAtATime(pages, async (page) =>
    (page === 1 ? first : await read(page)).results.flatMap((row, index) => {
      const kind = kinds.find((wanted) => wanted === row.event);
      const counter = row.counter ?? after + (page - 1) * size + index + 1;
      return kind && counter > after ? [toEvent(row, kind, counter)] : [];
    }),
  );
  return { events: events.flat().sort((a, b) => a.counter - b.counter), whole: last <= MOST_PAGES };
}

export function changedTasks(http: AwxHttp, jobId: number): Promise<TaskResult[]> {
  return fallBackOnStatus([400, 404], [], firstChanges(http, jobId));
}

async function firstChanges(http: AwxHttp, jobId: number): Promise<TaskResult[]> {
  const query = { event__in: 'runner_on_ok', changed: 'true', page_size: CHANGED_TASKS, order_by: 'counter' };
  const tasks: TaskResult[] = [];
  let read = 0;
  for await (const row of http.rows(eventRow, `jobs/${jobId}/job_events/`, query)) {
    if (row.event === 'runner_on_ok' && row.changed)
      tasks.push({ host: row.host_name, task: row.task, message: messageOf(row) });
    read += 1;
    if (tasks.length === CHANGED_TASKS || read === CHANGES_SOUGHT_AMONG) break;
  }
  return tasks;
}

function toEvent(row: EventRow, kind: JobEventKind, counter: number): JobEvent {
  const { play, task, changed, event_data: data } = row;
  return {
    kind,
    counter,
    host: row.host_name,
    play,
    // ansible-runner numbers the repeats of an id.
    playId: data.play_uuid.replace(/(_\d+)+$/, ''),
    task,
    taskId: data.task_path || task,
    module: data.resolved_action || data.task_action,
    handler: data.is_conditional,
    changed,
    ignored: kind === 'runner_on_failed' && (row.failed === false || Boolean(data.ignore_errors)),
    // One item's false condition says nothing of a loop's other items.
    conditionFalse:
      !row.stdout.includes('"results"') &&
      FALSE_CONDITION.test(row.stdout + JSON.stringify(data.res.skip_reason ?? '')),
    message: FAILURES.includes(kind) ? messageOf(row) : '',
  };
}

/** A command's `msg` says only "non-zero return code", and a loop's only that an item failed. */
function messageOf({ event, event_data: { res } }: EventRow): string {
  const { msg, stderr } = res.results?.find((item) => item.failed) ?? res;
  return [res.censored, msg ?? res.reason, FAILURES.includes(event) ? stderr : undefined]
    .filter((part) => part !== undefined && part !== null && part !== '')
    .map((part) => (typeof part === 'string' ? part : JSON.stringify(part)))
    .join(': ');
}
