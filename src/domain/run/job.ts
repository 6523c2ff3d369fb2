import { z } from 'zod';
import { listOf, strings, type Json, type Parsed } from '../../lib/schema.js';

export const jobStatusSchema = z.enum([
  'new',
  'pending',
  'waiting',
  'running',
  'successful',
  'failed',
  'error',
  'canceled',
]);
export type JobStatus = Parsed<typeof jobStatusSchema>;

export function isFinal(status: JobStatus): status is 'successful' | 'failed' | 'error' | 'canceled' {
  return status === 'successful' || status === 'failed' || status === 'error' || status === 'canceled';
}

/** A job as AWX lists it. */
export interface Job {
  readonly id: number;
  readonly status: JobStatus;
  readonly templateId: number | null;
  readonly templateName: string;
  readonly createdAt: number;
  readonly launchType: string;
  readonly launchedBy?: { readonly id: number; readonly name: string; readonly type: string };
  readonly explanation: string;
  readonly scmRevision: string;
  readonly elapsedSeconds: number;
  /** What it runs with, under the names of the launch call. Its variables may be secrets: never store them. */
  readonly settings: {
    readonly inventory: number | null;
    readonly job_type: string;
    readonly limit: string;
    readonly job_tags: string;
    readonly skip_tags: string;
    readonly scm_branch: string;
    readonly extra_vars: Readonly<Record<string, Json>>;
  };
}

/** One host's tasks in a finished job. */
export interface HostSummary {
  readonly host: string;
  readonly ok: number;
  readonly changed: number;
  readonly failures: number;
  readonly unreachable: number;
  readonly skipped: number;
}

const taskResultSchema = z.object({ host: z.string(), task: z.string(), message: z.string() });
export type TaskResult = Parsed<typeof taskResultSchema>;

export const outcomeSchema = z.object({
  /** `deleted`: AWX no longer has the job, so how it ended is not known. */
  status: z.enum(['successful', 'failed', 'error', 'canceled', 'deleted']),
  /** Hosts, each counted once. Absent where AWX has no results, as for a cancelled job. */
  counts: z.object({ ok: z.number(), changed: z.number(), failed: z.number(), unreachable: z.number() }).optional(),
  /** Shown on the card but absent from the results. */
  missedHosts: strings,
  /** In the results but not shown on the card. */
  extraHosts: strings,
  failedHosts: strings,
  /** AWX never finished its results, or they could not be read. */
  incomplete: z.boolean(),
  failures: listOf(taskResultSchema),
  /** For a dry run: what would change. */
  changes: listOf(taskResultSchema),
  explanation: z.string(),
  /** The last lines of stdout, or empty. */
  output: z.string(),
  scmRevision: z.string(),
  elapsedSeconds: z.number(),
});
/** How a job ended. All its text is masked, and none of it is ever interpreted. */
export type Outcome = Parsed<typeof outcomeSchema>;
