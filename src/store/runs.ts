import { and, desc, eq, gte, inArray, isNotNull, lte, type SQL } from 'drizzle-orm';
import { lockedHosts } from '../domain/run/plan.js';
import type { Run, RunState } from '../domain/run/run.js';
import type { Session } from './database.js';
import { runs } from './schema/work.js';

export function rowOf(run: Run): typeof runs.$inferInsert {
  const { id, revision, state, person, deadline, plan } = run;
  return {
    id,
    request_id: run.requestId,
    revision,
    state,
    person,
    environment: plan.environment,
    template_id: plan.template.id,
    inventory_id: plan.inventory.id,
    locks: lockedHosts(plan),
    created_at: run.createdAt,
    deadline,
    rate_key: run.launch?.rateKey,
    launched_at: run.launch?.at,
    job_id: run.job?.id,
    promotion_key: run.promotionKey,
    doc: run,
  };
}

async function select(
  { orm }: Session,
  where: SQL | undefined,
  order: SQL = desc(runs.created_at),
  most?: number,
): Promise<Run[]> {
  const query = orm.select({ doc: runs.doc }).from(runs).where(where).orderBy(order);
  return (await (most === undefined ? query : query.limit(most))).map(({ doc }) => doc);
}

export async function findRun(session: Session, id: string): Promise<Run | undefined> {
  // On the way from a yes to its launch, where building the query would cost more than running it.
  const [row] = await session.query<{ doc: Run }>('select doc from runs where id = $1', [id]);
  return row?.doc;
}

/** A request has a further run when its plan changed or its time came. The newest is the one that counts. */
export async function findRunOfRequest(session: Session, requestId: string): Promise<Run | undefined> {
  return (await select(session, eq(runs.request_id, requestId), desc(runs.created_at), 1))[0];
}

async function runOfJob(session: Session, jobId: number): Promise<Run | undefined> {
  return (await select(session, eq(runs.job_id, jobId), desc(runs.created_at), 1))[0];
}

/** Newest first. */
export function findRunsIn(
  session: Session,
  states: readonly RunState[],
  only: { person?: string; environment?: string } = {},
): Promise<Run[]> {
  const { person, environment } = only;
  return select(
    session,
    and(
      inArray(runs.state, states),
      person === undefined ? undefined : eq(runs.person, person),
      environment === undefined ? undefined : eq(runs.environment, environment),
    ),
  );
}

export function runsById(session: Session, ids: readonly string[]): Promise<Run[]> {
  return select(session, inArray(runs.id, ids));
}

/** Enough to tell which runs have changed, without reading them. */
export function revisionsIn(
  { orm }: Session,
  states: readonly RunState[],
): Promise<{ id: string; revision: number }[]> {
  return orm.select({ id: runs.id, revision: runs.revision }).from(runs).where(inArray(runs.state, states));
}

export function runsDue(session: Session, now: number, most: number): Promise<Run[]> {
  return select(session, lte(runs.deadline, now), runs.deadline.getSQL(), most);
}

export function findLaunchesBy(session: Session, person: string, most: number): Promise<Run[]> {
  return select(session, and(eq(runs.person, person), isNotNull(runs.launched_at)), desc(runs.launched_at), most);
}

/** Those of the jobs that runs launched since then already have. A rebuilt AWX uses old ids again. */
export async function findClaimedJobs(
  { orm }: Session,
  jobIds: readonly number[],
  since: number,
): Promise<Set<number | null>> {
  const rows = await orm
    .select({ id: runs.job_id })
    .from(runs)
    .where(and(inArray(runs.job_id, jobIds), gte(runs.launched_at, since)));
  return new Set(rows.map(({ id }) => id));
}

/** The run that a person means by a request's id or a job's number. */
export async function findRunByName(session: Session, name: string): Promise<Run | undefined> {
  const [, job] = /^#?(\d{1,12})$/.exec(name) ?? [];
  return job === undefined ? findRunOfRequest(session, name.toLowerCase()) : runOfJob(session, Number(job));
}
