import { and, eq, inArray, isNull, lt, notExists, sql } from 'drizzle-orm';
import { IN_AWX, WAITING } from '../domain/run.js';
import type { Session } from './database.js';
import { inbox, outbox, runs } from './schema/work.js';

const KEPT = sql`now() - interval '3 days'`;

/** Forgets old queue rows. Telegram repeats an update for a day at most, and after a quiet week may use its id again. */
export async function pruneQueues({ orm }: Session): Promise<void> {
  await orm.delete(inbox).where(and(isNull(inbox.item), lt(inbox.received_at, KEPT)));
  const live = orm
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, outbox.run_id), inArray(runs.state, [...WAITING, ...IN_AWX])));
  await orm.delete(outbox).where(and(eq(outbox.pending, false), lt(outbox.created_at, KEPT), notExists(live)));
}
