import { count, eq, inArray, isNotNull, min, sql, type AnyColumn, type SQL } from 'drizzle-orm';
import { LIMITS } from '../domain/limits.js';
import { UNFINISHED, type RunState } from '../domain/run/run.js';
import { SECOND } from '../lib/time.js';
import type { Session } from './database.js';
import { refusesWrites } from './errors.js';
import { readPauses } from './pauses.js';
import { newestVersion } from './rulebooks.js';
import { inbox, outbox } from './schema/chat.js';
import { runs } from './schema/runs.js';

export interface Gauges {
  /** `age`: how many seconds the oldest has waited. */
  readonly queues: readonly { readonly queue: string; readonly size: number; readonly age: number }[];
  readonly runs: Readonly<Partial<Record<RunState, number>>>;
  /** An empty name stands for all environments. */
  readonly paused: readonly string[];
  readonly rulebookVersion: number;
}

/** Each condition is that of a partial index, so the cost follows the backlog and not the history. */
export async function readGauges(session: Session, now: number): Promise<Gauges> {
  const { orm } = session;
  // By the database's clock, which wrote these times.
  const backlog = (since: AnyColumn): { size: SQL<number>; age: SQL<number> } => ({
    size: count(),
    age: sql`greatest(extract(epoch from now() - min(${since})), 0)`.mapWith(Number),
  });
  const [updates, notices, byState, paused, rulebookVersion] = await Promise.all([
    orm.select(backlog(inbox.receivedAt)).from(inbox).where(isNotNull(inbox.item)),
    orm.select(backlog(outbox.createdAt)).from(outbox).where(eq(outbox.pending, true)),
    orm
      .select({ state: runs.state, size: count(), deadline: min(runs.deadline) })
      .from(runs)
      .where(inArray(runs.state, UNFINISHED))
      .groupBy(runs.state),
    readPauses(session),
    newestVersion(session),
  ]);
  const queued = byState.find(({ state }) => state === 'queued');
  // A queued run's deadline lies a fixed time after it joined the queue.
  const queuedSince = queued?.deadline ? queued.deadline - LIMITS.startMs : now;
  return {
    queues: [
      ...updates.map((found) => ({ queue: 'inbox', ...found })),
      ...notices.map((found) => ({ queue: 'outbox', ...found })),
      { queue: 'runs', size: queued?.size ?? 0, age: Math.max(0, now - queuedSince) / SECOND },
    ],
    runs: Object.fromEntries(byState.map(({ state, size }) => [state, size])),
    paused: paused.map(({ environment = '' }) => environment),
    rulebookVersion,
  };
}

/** A write that changes nothing. Throws if the database does not answer. */
export async function tryWriting(session: Session): Promise<'accepts' | 'refuses'> {
  try {
    await session.query('delete from inbox where false');
    return 'accepts';
  } catch (error) {
    if (refusesWrites(error)) return 'refuses';
    throw error;
  }
}
