import { z } from 'zod';
import type { Job } from '../domain/run/job.js';
import { parseAwxVariables } from './variables.js';

const text = z
  .string()
  .nullish()
  .transform((given) => given ?? '');

export const jobFields = z.object({
  id: z.int(),
  status: z.enum(['new', 'pending', 'waiting', 'running', 'successful', 'failed', 'error', 'canceled']),
  name: text,
  job_template: z.int().nullish(),
  created: z.string().transform(Date.parse).pipe(z.number()),
  launch_type: text,
  // AWX sends `{}` when it does not know.
  launched_by: z.object({ id: z.int(), name: z.string(), type: z.string() }).optional().catch(undefined),
  job_explanation: text,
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
  const { job_type, limit, job_tags, skip_tags, scm_branch } = row;
  return {
    id: row.id,
    status: row.status,
    templateId: row.job_template ?? null,
    templateName: row.name,
    createdAt: row.created,
    launchType: row.launch_type,
    ...(row.launched_by && { launchedBy: row.launched_by }),
    explanation: row.job_explanation,
    scmRevision: row.scm_revision,
    elapsedSeconds: row.elapsed,
    settings: {
      inventory: row.inventory ?? null,
      job_type,
      limit,
      job_tags,
      skip_tags,
      scm_branch,
      extra_vars: parseAwxVariables(row.extra_vars),
    },
  };
}

export const jobRow = jobFields.transform(toJob);
