import { digest } from '../../lib/digest.js';
import type { Json } from '../request/request.js';
import type { LaunchBody } from './awx-facts.js';

export type JobStatus = 'new' | 'pending' | 'waiting' | 'running' | 'successful' | 'failed' | 'error' | 'canceled';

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

/** Names what a job does otherwise than its launch asked. The template's own further variables are no difference. */
export function differingFields(body: LaunchBody, { settings }: Job): string[] {
  const fields = (['inventory', 'job_type', 'limit', 'job_tags', 'skip_tags', 'scm_branch'] as const).filter(
    (field) =>
      body[field] !== undefined &&
      body[field] !== settings[field] &&
      // AWX leaves a job's branch blank when the one asked for is its project's own.
      !(field === 'scm_branch' && settings[field] === ''),
  );
  const vars = Object.entries(body.extra_vars ?? {})
    .filter(([name, value]) => digest(value) !== digest(settings.extra_vars[name]))
    .map(([name]) => `extra_vars.${name}`);
  return [...fields, ...vars];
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

export interface TaskResult {
  readonly host: string;
  readonly task: string;
  readonly message: string;
}

/** How a job ended. All its text is masked, and none of it is ever interpreted. */
export interface Outcome {
  /** `deleted`: AWX no longer has the job, so how it ended is not known. */
  readonly status: 'successful' | 'failed' | 'error' | 'canceled' | 'deleted';
  /** Hosts, each counted once. Absent where AWX has no results, as for a cancelled job. */
  readonly counts?: {
    readonly ok: number;
    readonly changed: number;
    readonly failed: number;
    readonly unreachable: number;
  };
  /** Shown on the card but absent from the results. */
  readonly missedHosts: readonly string[];
  /** In the results but not shown on the card. */
  readonly extraHosts: readonly string[];
  readonly failedHosts: readonly string[];
  /** AWX never finished its results, or they could not be read. */
  readonly incomplete: boolean;
  readonly failures: readonly TaskResult[];
  /** For a dry run: what would change. */
  readonly changes: readonly TaskResult[];
  readonly explanation: string;
  /** The last lines of stdout, or empty. */
  readonly output: string;
  readonly scmRevision: string;
  readonly elapsedSeconds: number;
}
