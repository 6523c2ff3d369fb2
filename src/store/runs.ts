import { and, arrayOverlaps, asc, desc, eq, gt, gte, inArray, isNotNull, lte, sql, type SQL } from 'drizzle-orm';
import { lockedHosts } from '../domain/run/plan.js';
import { isIn, jobOf, type Run, type RunState } from '../domain/run/run.js';
import type { Session } from './database.js';
import { ConflictError } from './errors.js';
import { promotionKeyOf } from './like-runs.js';
import { runs } from './schema/runs.js';

const PLAYED = ['successful', 'partial', 'failed', 'canceled'] as const;

/** Writes new runs and next revisions. They go by id, so that two writers cannot each hold a row that the other needs. */
export async function saveRuns({ orm }: Session, changed: readonly Run[]): Promise<void> {
  for (const run of changed.toSorted((a, b) => a.id.localeCompare(b.id, 'en') || a.revision - b.revision)) {
    if (run.revision === 1) {
      await orm.insert(runs).values(rowOf(run));
      continue;
    }
    const isUnmoved = and(eq(runs.id, run.id), eq(runs.revision, run.revision - 1));
    const updated = await orm.update(runs).set(rowOf(run)).where(isUnmoved).returning({ id: runs.id });
    if (updated.length === 0) throw new ConflictError(`run ${run.id} has moved`);
  }
}

/** Null and not undefined, which would leave the last state's value in its column. */
function rowOf(run: Run): Omit<typeof runs.$inferSelect, 'promotionKey'> & { promotionKey: SQL | null } {
  const { id, requestId, revision, state, person, createdAt, plan } = run;
  const launch = 'launch' in run ? run.launch : undefined;
  return {
    id,
    requestId,
    revision,
    state,
    person,
    playbook: plan.playbook,
    environment: plan.environment,
    templateId: plan.template.id,
    inventoryId: plan.inventory.id,
    locks: lockedHosts(plan),
    createdAt,
    deadline: 'deadline' in run ? run.deadline : null,
    rateKey: launch?.rateKey ?? null,
    launchedBy: launch?.telegram ?? null,
    launchedAt: launch?.at ?? null,
    jobId: jobOf(run)?.id ?? null,
    promotionKey: launch && state !== 'not_launched' && !plan.checkMode ? promotionKeyOf(plan) : null,
    doc: run,
  };
}

async function selectRuns(
  { orm }: Session,
  where: SQL | undefined,
  most?: number,
  order = desc(runs.createdAt),
): Promise<Run[]> {
  const query = orm.select({ doc: runs.doc }).from(runs).where(where).orderBy(order);
  return (await (most === undefined ? query : query.limit(most))).map(({ doc }) => doc);
}

export async function findRun(session: Session, id: string): Promise<Run | undefined> {
  return (await selectRuns(session, eq(runs.id, id)))[0];
}

/** A request has a further run when its plan changed or its time came. The newest is the one that counts. */
export async function findRunOfRequest(session: Session, requestId: string): Promise<Run | undefined> {
  return (await selectRuns(session, eq(runs.requestId, requestId), 1))[0];
}

/** The run that a person means by a request's id or a job's number. */
export async function findRunByName(session: Session, name: string): Promise<Run | undefined> {
  const [, job] = /^#?(\d{1,12})$/.exec(name) ?? [];
  if (job === undefined) return findRunOfRequest(session, name.toLowerCase());
  return (await selectRuns(session, eq(runs.jobId, Number(job)), 1))[0];
}

/** Newest first. */
export async function findRunsIn<State extends RunState>(
  session: Session,
  states: readonly State[],
  { person, environment }: { person?: string; environment?: string } = {},
): Promise<Run<State>[]> {
  const where = and(
    inArray(runs.state, states),
    person === undefined ? undefined : eq(runs.person, person),
    environment === undefined ? undefined : eq(runs.environment, environment),
  );
  return (await selectRuns(session, where)).filter((run) => isIn(run, states));
}

/** The longest overdue first. */
export function findOverdueRuns(session: Session, now: number, most: number): Promise<Run[]> {
  return selectRuns(session, lte(runs.deadline, now), most, asc(runs.deadline));
}

export function findLaunchesBy(session: Session, person: string, most: number): Promise<Run[]> {
  return selectRuns(session, and(eq(runs.person, person), isNotNull(runs.launchedAt)), most, desc(runs.launchedAt));
}

/** The playbook's latest run that showed which plays it skips. */
export async function findLatestPlayed(
  session: Session,
  playbook: string,
  environment: string,
): Promise<Run<(typeof PLAYED)[number]> | undefined> {
  const where = and(
    eq(runs.playbook, playbook),
    eq(runs.environment, environment),
    isNotNull(runs.launchedAt),
    // Release 0.1.0 recorded no plays. Its successes end the search, which would otherwise read them all.
    sql`(${runs.state} = 'successful' or ${runs.doc} ? 'skippedPlays')`,
  );
  const [run] = await selectRuns(session, where, 1, desc(runs.launchedAt));
  return run && isIn(run, PLAYED) ? run : undefined;
}

/** Whether the same playbook has since been launched for real on any of these hosts. */
export async function isOvertaken({ orm }: Session, run: Run, hosts: readonly string[]): Promise<boolean> {
  const since = 'launch' in run ? run.launch.at : run.createdAt;
  const later = and(
    eq(runs.playbook, run.plan.playbook),
    eq(runs.environment, run.plan.environment),
    gt(runs.launchedAt, since),
    // Only a run that may have changed a host has this key.
    isNotNull(runs.promotionKey),
    arrayOverlaps(runs.locks, [...hosts]),
  );
  return (await orm.select({ id: runs.id }).from(runs).where(later).limit(1)).length > 0;
}

/** Those of the jobs that runs launched since then already have. A rebuilt AWX uses old ids again. */
export async function findClaimedJobs(
  { orm }: Session,
  jobIds: readonly number[],
  since: number,
): Promise<Set<number | null>> {
  const rows = await orm
    .select({ id: runs.jobId })
    .from(runs)
    .where(and(inArray(runs.jobId, jobIds), gte(runs.launchedAt, since)));
  return new Set(rows.map(({ id }) => id));
}
