// Reads AWX's jobs, and launches one.
import { z } from 'zod';
import { jobStatusSchema, type Job } from '../domain/run/job.js';
import type { LaunchBody } from '../domain/run/plan.js';
import { parseJson } from '../lib/json.js';
import { AwxError, type LaunchReply } from './awx.js';
import type { AwxHttp } from './http.js';
import { ConnectionError, parseReply, type AwxReply } from './reply.js';
import { parseAwxVariables } from './variables.js';

const text = z
  .string()
  .nullish()
  .transform((given) => given ?? '');

export const jobFields = z.object({
  id: z.int(),
  status: jobStatusSchema,
  name: text,
  job_template: z.int().nullish(),
  created: z.string().transform(Date.parse).pipe(z.number()),
  started: z.string().nullish(),
  launch_type: text,
  // AWX sends `{}` when it does not know.
  launched_by: z.object({ id: z.int(), name: z.string(), type: z.string() }).optional().catch(undefined),
  job_explanation: text,
  project: z.int().nullish(),
  playbook: text,
  scm_revision: text,
  elapsed: z.coerce.number().catch(0),
  // A setting that is absent reads as empty, and so differs from the plan.
  inventory: z.int().nullish(),
  job_type: text,
  limit: text,
  job_tags: text,
  skip_tags: text,
  scm_branch: text,
  extra_vars: z.unknown().optional(),
});

export function toJob(row: z.infer<typeof jobFields>): Job {
  const { inventory = null, job_type, limit, job_tags, skip_tags, scm_branch } = row;
  const extra_vars = parseAwxVariables(row.extra_vars);
  return {
    id: row.id,
    status: row.status,
    templateId: row.job_template ?? null,
    templateName: row.name,
    createdAt: row.created,
    started: row.started !== null,
    launchType: row.launch_type,
    ...(row.launched_by && { launchedBy: row.launched_by }),
    explanation: row.job_explanation,
    ...(row.project && row.playbook && { source: { project: row.project, playbook: row.playbook } }),
    scmRevision: row.scm_revision,
    elapsedSeconds: row.elapsed,
    settings: { inventory, job_type, limit, job_tags, skip_tags, scm_branch, extra_vars },
  };
}

export const jobRow = jobFields.transform(toJob);

const launchedJob = jobFields.extend({ ignored_fields: z.record(z.string(), z.unknown()) });
const slicedLaunch = z.object({ workflow_job: z.int() });

export async function sendLaunch(http: AwxHttp, templateId: number, body: LaunchBody): Promise<LaunchReply> {
  try {
    return readLaunch(await http.post(`job_templates/${templateId}/launch/`, body));
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    return { kind: error instanceof ConnectionError && !error.maybeSent ? 'rejected' : 'lost', why: error.message };
  }
}

function readLaunch(reply: AwxReply): LaunchReply {
  if (isRefusal(reply.status)) return { kind: 'rejected', why: reply.describe() };
  // Something runs, but its id is no job's id.
  const workflow = slicedLaunch.safeParse(parseJson(reply.text)).data?.workflow_job;
  if (workflow !== undefined) return { kind: 'lost', why: `AWX started workflow job ${workflow} instead of one job.` };
  const row = parseReply(launchedJob, reply, 201);
  return { kind: 'accepted', job: toJob(row), ignoredFields: Object.keys(row.ignored_fields) };
}

/** A proxy may answer 408 or 499 after passing the request on, and a 302 or 303 can follow a success. */
function isRefusal(status: number): boolean {
  return [301, 307, 308].includes(status) || (status >= 400 && status < 499 && status !== 408);
}
