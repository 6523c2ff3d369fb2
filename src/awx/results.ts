// Reads what a finished job did: its hosts' counts and the end of its output, and finds a job to compare it with.
import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import type { HostSummary, Job } from '../domain/run/job.js';
import { PAGE_SIZE, type AwxHttp } from './http.js';
import { jobRow } from './jobs.js';
import { fallBackOnStatus } from './reply.js';

const TAIL_BYTES = 64 * 1024;
const SUCCESSES_READ = 20;

const summaryRow = z
  .object({
    host_name: z.string(),
    ok: z.number(),
    changed: z.number(),
    failures: z.number(),
    dark: z.number(),
    skipped: z.number().default(0),
    ignored: z.number().default(0),
  })
  .transform(({ host_name, dark, ...counts }): HostSummary => ({ host: host_name, unreachable: dark, ...counts }));

export function hostSummaries(http: AwxHttp, jobId: number): Promise<HostSummary[]> {
  return http.list(summaryRow, `jobs/${jobId}/job_host_summaries/`, { order_by: 'host_name', page_size: PAGE_SIZE });
}

export async function outputTail(http: AwxHttp, jobId: number): Promise<string> {
  const read = (format: string): Promise<string> => http.tail(`jobs/${jobId}/stdout/`, { format }, TAIL_BYTES);
  const text = await read('txt');
  // Over 1 MiB, AWX answers 200 with a notice in place of the output.
  return text.startsWith('Standard Output too large')
    ? fallBackOnStatus([400, 404, 406], text, read('txt_download'))
    : text;
}

export async function successOfSameCode(http: AwxHttp, job: Job): Promise<number | undefined> {
  const { source, templateId, scmRevision, settings } = job;
  const sameFile = source ?? (templateId === null ? undefined : { job_template: templateId });
  if (!sameFile || scmRevision === '') return undefined;
  const query = { ...sameFile, scm_revision: scmRevision, status: 'successful', order_by: '-id' };
  const reading = http.get(z.object({ results: z.array(jobRow) }), 'jobs/', { ...query, page_size: SUCCESSES_READ });
  const { results } = await fallBackOnStatus([400, 403], { results: [] }, reading);
  return results.find(
    (other) =>
      other.id !== job.id &&
      other.status === 'successful' &&
      other.scmRevision === scmRevision &&
      (source ? isDeepStrictEqual(other.source, source) : other.templateId === templateId) &&
      other.settings.job_tags === settings.job_tags &&
      other.settings.skip_tags === settings.skip_tags,
  )?.id;
}
