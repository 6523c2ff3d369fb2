import { and, eq, inArray, ne, sql } from 'drizzle-orm';
import { unionAll } from 'drizzle-orm/pg-core';
import type { Awx } from '../../awx/awx.js';
import { EVENT_DATA, type EventData } from '../../domain/audit/event.js';
import { differingFields } from '../../domain/run/job-differences.js';
import type { Job } from '../../domain/run/job.js';
import type { RunState } from '../../domain/run/run.js';
import { DAY, MINUTE } from '../../lib/time.js';
import type { Session } from '../../store/database.js';
import { auditEvents, auditRequests } from '../../store/schema/audit.js';

/** A job without its settings, whose variables may be secrets. */
export type Discrepancy = { readonly job: Omit<Job, 'settings' | 'explanation'> } & (
  | { readonly kind: 'bypass' }
  | { readonly kind: 'job_differs'; readonly requestId: string; readonly fields: readonly string[] }
);

export interface Reconciliation {
  readonly compared: number;
  readonly discrepancies: readonly Discrepancy[];
  /** Jobs that may be those of launches still in flight or unknown. */
  readonly undecided: readonly number[];
}

interface LoggedLaunch {
  readonly request_id: string;
  readonly job_id: number | null;
  readonly outcome: RunState | null;
  readonly at: Date;
  readonly data: EventData<'launch'>;
}

export const DEFAULT_LOOK_BACK_MS = 7 * DAY;
/** How far a job's time may be from its launch's: the life of a lost call, and two clocks that disagree. */
const LAUNCH_SLACK_MS = 15 * MINUTE;
const JOBS_AT_ONCE = 200;
/** A launch in these states may have a job that the log does not know of. */
const UNSETTLED: readonly RunState[] = ['launching', 'unknown'];

/** Jobs from before the first event are none of the log's business. */
export async function readLogStart(session: Session): Promise<number | undefined> {
  const [first] = await session.orm.select({ at: auditEvents.at }).from(auditEvents).orderBy(auditEvents.seq).limit(1);
  return first?.at.getTime();
}

/** Compares AWX's jobs with the launches in the log. */
export async function reconcile(session: Session, awx: Awx, jobs: AsyncIterable<Job>): Promise<Reconciliation> {
  const { id: account } = await awx.me();
  const discrepancies: Discrepancy[] = [];
  const undecided: number[] = [];
  const seen = new Set<number>();

  async function compare(batch: readonly Job[]): Promise<void> {
    const launches = await readLaunches(session, batch);
    for (const whole of batch) {
      const { settings, explanation, ...job } = whole;
      const own = launches.filter(({ job_id }) => job_id === job.id).find((launch) => isOf(launch, whole, DAY));
      const claimant = own ?? launches.find((launch) => mayBeOf(launch, whole, account));
      if (!claimant) discrepancies.push({ kind: 'bypass', job });
      else if (!own && UNSETTLED.some((state) => state === claimant.outcome)) undecided.push(job.id);
      else {
        const fields = differingFields(claimant.data.body, whole);
        if (fields.length > 0) discrepancies.push({ kind: 'job_differs', job, requestId: claimant.request_id, fields });
      }
    }
  }

  const batch: Job[] = [];
  for await (const job of jobs) {
    if (seen.has(job.id)) continue;
    seen.add(job.id);
    batch.push(job);
    if (batch.length === JOBS_AT_ONCE) await compare(batch.splice(0));
  }
  if (batch.length > 0) await compare(batch);
  return { compared: seen.size, discrepancies, undecided };
}

/** The launches of these jobs, and those with no known job. In one statement, so that none slips between the two. */
function readLaunches({ orm }: Session, jobs: readonly Job[]): Promise<LoggedLaunch[]> {
  const { request_id, job_id, outcome } = auditRequests;
  const jobIds = jobs.map(({ id }) => id);
  const parse = (data: unknown): LoggedLaunch['data'] => EVENT_DATA.launch.parse(data);
  const candidates = unionAll(
    orm.select({ request_id: auditEvents.request_id }).from(auditEvents).where(eq(auditEvents.kind, 'settled')),
    orm.select({ request_id }).from(auditRequests).where(inArray(job_id, jobIds)),
    orm.select({ request_id }).from(auditRequests).where(inArray(outcome, UNSETTLED)),
  );
  return orm
    .select({ request_id, job_id, outcome, at: auditEvents.at, data: sql`${auditEvents.data}`.mapWith(parse) })
    .from(auditRequests)
    .innerJoin(auditEvents, and(eq(auditEvents.request_id, request_id), eq(auditEvents.kind, 'launch')))
    .where(and(sql`${request_id} = any (array${candidates})`, ne(outcome, 'not_launched')));
}

/** A rebuilt AWX uses old job numbers again, so the number alone does not tie a job to a launch. */
function isOf({ at, data }: LoggedLaunch, job: Job, slackMs: number): boolean {
  return data.template_id === job.templateId && Math.abs(job.createdAt - at.getTime()) < slackMs;
}

function mayBeOf(launch: LoggedLaunch, job: Job, account: number): boolean {
  const byUs = job.launchType === 'manual' && (job.launchedBy?.id ?? account) === account;
  return launch.job_id === null && byUs && job.id > launch.data.watermark && isOf(launch, job, LAUNCH_SLACK_MS);
}
