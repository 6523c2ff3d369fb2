import { z } from 'zod';
import { type Json, type Parsed } from '../../lib/schema.js';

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

type FinalStatus = 'successful' | 'failed' | 'error' | 'canceled';

export function isFinal(status: JobStatus): status is FinalStatus {
  return status === 'successful' || status === 'failed' || status === 'error' || status === 'canceled';
}

/** A job as AWX lists it. */
export interface Job {
  readonly id: number;
  readonly status: JobStatus;
  readonly templateId: number | null;
  readonly templateName: string;
  readonly createdAt: number;
  /** False while it waits in AWX, and for good if it ended there. */
  readonly started: boolean;
  readonly launchType: string;
  readonly launchedBy?: { readonly id: number; readonly name: string; readonly type: string };
  readonly explanation: string;
  /** The playbook's file, unless its project has been deleted. */
  readonly source?: { readonly project: number; readonly playbook: string };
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

/** A job that was asked for alone. Its final status comes before its results are ready. */
export interface JobDetail extends Job {
  readonly resultsReady: boolean;
  /** Of a fault in AWX itself. */
  readonly traceback: string;
}

export interface FinishedJob extends JobDetail {
  readonly status: FinalStatus;
}

/** One host's tasks in a finished job. */
export interface HostSummary {
  readonly host: string;
  readonly ok: number;
  readonly changed: number;
  readonly failures: number;
  readonly unreachable: number;
  readonly skipped: number;
  /** These are among the `ok` too. */
  readonly ignored: number;
}

export const taskResultSchema = z.object({ host: z.string(), task: z.string(), message: z.string() });
export type TaskResult = Parsed<typeof taskResultSchema>;
