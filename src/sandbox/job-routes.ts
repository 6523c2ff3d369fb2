import { Hono, type Context } from 'hono';
import { isFinal } from '../domain/run/job.js';
import { parseJson } from '../lib/json.js';
import { SECOND } from '../lib/time.js';
import type { Jobs, SandboxJob } from './jobs.js';
import { checkLaunch } from './launch.js';
import { apiError, forbidden, htmlPage, listPage, notFound, type ListFilters } from './replies.js';
import { eventsOf, hostStatusCounts, stdoutOf, summariesOf, type EventRow } from './results.js';
import { findVisible } from './site-routes.js';
import { BOT, FIRST_COMMIT, type Site } from './site.js';

/** A launch that AWX accepted. */
export interface AcceptedLaunch {
  readonly template: string;
  readonly body: unknown;
  readonly jobId: number;
}

const MAX_STDOUT_BYTES = 1024 * 1024;

const JOB_FILTERS: ListFilters<SandboxJob> = {
  id__in: (value) => among(value, (job) => job.id),
  id__gt: (value) => (job) => job.id > Number(value),
  job_template: (value) => among(value, (job) => job.template.id),
  job_template__in: (value) => among(value, (job) => job.template.id),
  created_by: (value) => among(value, ({ launchedBy }) => (launchedBy.type === 'user' ? launchedBy.id : 0)),
  launch_type: (value) => (job) => launchType(job) === value,
  status: (value) => (job) => job.status === value,
  project: (value) => among(value, (job) => job.template.project),
  playbook: (value) => (job) => job.template.playbook === value,
  scm_revision: (value) => (job) => jobRow(job).scm_revision === value,
  created__gte(value) {
    const since = Date.parse(value);
    if (Number.isNaN(since)) throw apiError(400, 'Invalid date and time.');
    return (job) => job.createdAt >= since;
  },
  extra_vars__contains() {
    throw apiError(403, 'Filtering on extra_vars is not allowed.');
  },
};
const EVENT_FILTERS: ListFilters<EventRow> = {
  event__in: (value) => (row) => value.split(',').includes(row.event),
  counter__gt: (value) => (row) => row.counter > Number(value),
  changed: (value) => (row) => String(row.changed) === value,
};

export function jobRoutes(site: Site, jobs: Jobs, onLaunch?: (launch: AcceptedLaunch) => void): Hono {
  function find(c: Context): SandboxJob {
    const job = jobs.all.get(Number(c.req.param('id')));
    if (!job) throw notFound('Job');
    return job;
  }

  const listed = (): SandboxJob[] => [...jobs.all.values()].filter((job) => !job.hidden);

  const app = new Hono();
  app
    .post('/job_templates/:id/launch/', async (c) => {
      const body = parseJson((await c.req.text()) || '{}');
      const template = findVisible(c, site.templates, 'JobTemplate');
      if (body === undefined) throw apiError(400, 'JSON parse error');
      const checked = checkLaunch(site, template, body);
      if (checked.status === 403) throw forbidden();
      if (checked.status === 400) return c.json(checked.errors, 400);

      const ignored_fields = checked.ignored;
      if (template.job_slice_count > 1) {
        const id = jobs.nextId();
        onLaunch?.({ template: template.name, body, jobId: id });
        return c.json({ workflow_job: id, ignored_fields, id, type: 'workflow_job', status: 'pending' }, 201);
      }
      const job = jobs.create(template, checked.settings);
      const reply = { job: job.id, ignored_fields, ...jobRow(job), event_processing_finished: false };
      jobs.schedule(template);
      onLaunch?.({ template: template.name, body, jobId: job.id });
      return c.json(reply, 201);
    })
    .get('/jobs/', (c) => listPage(c, 'Job', listed(), JOB_FILTERS, jobRow))
    .get('/jobs/:id/', (c) => {
      const job = find(c);
      const results = { event_processing_finished: job.resultsReady, host_status_counts: hostStatusCounts(job) };
      return c.json({ ...jobRow(job), ...results, result_traceback: job.ending.traceback ?? '' });
    })
    .get('/jobs/:id/job_host_summaries/', (c) => listPage(c, 'JobHostSummary', summariesOf(find(c)), {}))
    .get('/jobs/:id/job_events/', (c) => listPage(c, 'JobEvent', eventsOf(find(c)), EVENT_FILTERS))
    .get('/jobs/:id/stdout/', (c) => stdout(c, find(c)))
    .get('/jobs/:id/cancel/', (c) => c.json({ can_cancel: !isFinal(find(c).status) }))
    .post('/jobs/:id/cancel/', (c) => {
      const job = find(c);
      if (isFinal(job.status) || job.launchedBy.id !== BOT.id) throw forbidden();
      jobs.cancel(job);
      return c.body(null, 202);
    });
  return app;
}

function among(list: string, valueOf: (job: SandboxJob) => number): (job: SandboxJob) => boolean {
  if (!/^\d+(,\d+)*$/.test(list)) throw apiError(400, 'Expected a number, or several with commas between them.');
  const values = new Set(list.split(',').map(Number));
  return (job) => values.has(valueOf(job));
}

function launchType({ launchedBy }: SandboxJob): string {
  return launchedBy.type === 'user' ? 'manual' : 'scheduled';
}

function jobRow(job: SandboxJob): Record<string, unknown> {
  const { id, status, template, settings, startedAt, finishedAt } = job;
  const time = (at: number | undefined): string | null => (at === undefined ? null : new Date(at).toISOString());
  return {
    id,
    type: 'job',
    name: template.name,
    job_template: template.id,
    project: template.project,
    playbook: template.playbook,
    ...settings,
    extra_vars: JSON.stringify(settings.extra_vars),
    status,
    failed: isFinal(status) && status !== 'successful',
    created: time(job.createdAt),
    started: time(startedAt),
    finished: time(finishedAt),
    elapsed: startedAt === undefined ? 0 : ((finishedAt ?? Date.now()) - startedAt) / SECOND,
    launch_type: launchType(job),
    launched_by: job.launchedBy,
    job_explanation: job.ending.explanation ?? job.waitsFor ?? '',
    scm_revision: startedAt === undefined ? '' : (settings.scm_revision ?? FIRST_COMMIT),
  };
}

function stdout(c: Context, job: SandboxJob): Response {
  const format = c.req.query('format');
  if (format !== 'txt' && format !== 'txt_download') throw apiError(404, 'Not found.');
  if (!/\*\/\*|text\/plain/.test(c.req.header('accept') ?? '*/*')) return htmlPage(406, 'Not Acceptable');
  const text = stdoutOf(job);
  const bytes = Buffer.byteLength(text);
  if (format === 'txt_download' || bytes <= MAX_STDOUT_BYTES) return c.text(text);
  return c.text(
    `Standard Output too large to display (${bytes} bytes), only download supported for sizes over ${MAX_STDOUT_BYTES} bytes.`,
  );
}
