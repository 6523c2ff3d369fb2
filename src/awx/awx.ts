import type { AwxTrouble } from '../domain/request/refusal.js';
import type { Census, Found, Inventory, RoleAnswer, Template } from '../domain/run/awx-facts.js';
import type { JobEventKind, JobEvents } from '../domain/run/job-event.js';
import type { HostSummary, Job, JobDetail, TaskResult } from '../domain/run/job.js';
import type { LaunchBody } from '../domain/run/plan.js';

/** AWX could not be asked, or made no sense. It carries no token and no request. */
export class AwxError extends Error {
  constructor(
    readonly why: AwxTrouble,
    message: string,
    /** From a 429 or a 503. */
    readonly retryAfterMs?: number,
  ) {
    super(message);
  }
}

/** A launch has three results: yes, no, and no answer. */
export type LaunchReply =
  | { readonly kind: 'accepted'; readonly job: Job; readonly ignoredFields: readonly string[] }
  /** Certainly no job: AWX said no, or the connection never opened. */
  | { readonly kind: 'rejected'; readonly why: string }
  /** A job may exist. */
  | { readonly kind: 'lost'; readonly why: string };

/** Templates in the shape that `awx export` gives them. */
export interface AwxExport {
  readonly job_templates: readonly unknown[];
  readonly workflow_job_templates: readonly unknown[];
}

/** AWX as Interlock uses it. Every call asks afresh, and all but `launch` throw `AwxError`. No text here is masked. */
export interface Awx {
  /** The account that the token belongs to. */
  me(): Promise<{ readonly id: number; readonly username: string }>;
  template(name: string): Promise<Found<Template, 'workflow'>>;
  inventory(name: string): Promise<Found<Inventory>>;
  /** `missing` too if we may not read its hosts. */
  census(inventory: string): Promise<Found<Census>>;
  mayExecute(templateId: number, username: string): Promise<RoleAnswer>;
  /** The id of the template's newest job, or 0. */
  watermark(templateId: number): Promise<number>;
  /** Sends one POST, and never another. */
  launch(templateId: number, body: LaunchBody): Promise<LaunchReply>;
  /** Our account's manual launches of the template after the watermark, oldest first. */
  ownJobsAfter(templateId: number, watermark: number): Promise<Job[]>;
  /** In as few requests as AWX allows. Deleted jobs are left out. */
  jobs(ids: readonly number[]): Promise<Job[]>;
  /** Undefined if deleted. */
  job(id: number): Promise<JobDetail | undefined>;
  hostSummaries(jobId: number): Promise<HostSummary[]>;
  /** The newest 10,000 at most of these kinds, after a counter. Undefined if this AWX serves no events. */
  jobEvents(jobId: number, kinds: readonly JobEventKind[], after?: number): Promise<JobEvents | undefined>;
  /** The id of the newest other job that succeeded with the same playbook, commit and tags. */
  successOfSameCode(job: Job): Promise<number | undefined>;
  /** The first tasks that changed a host, or would have. */
  changedTasks(jobId: number): Promise<TaskResult[]>;
  /** The last 64 KiB at most of the plain output, from the start of a line. */
  outputTail(jobId: number): Promise<string>;
  /** `refused`: the job has finished, or is not ours to cancel. */
  cancel(jobId: number): Promise<'accepted' | 'refused'>;
  /** Everybody's jobs of these templates, created at or after a time. */
  jobsSince(templateIds: readonly number[], since: number): AsyncIterable<Job>;
  /** Every template that our account can see, for `import`. It may hold secrets. */
  exportTemplates(): Promise<AwxExport>;
  /** The job's page, for people. */
  jobUrl(jobId: number): string;
}
