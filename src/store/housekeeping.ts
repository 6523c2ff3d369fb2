import { and, eq, inArray, isNotNull, isNull, lt, notExists, sql } from 'drizzle-orm';
import { UNFINISHED, type RunState } from '../domain/run/run.js';
import type { Session } from './database.js';
import { inbox, outbox } from './schema/chat.js';
import { runs } from './schema/runs.js';

const KEPT = sql`now() - interval '3 days'`;

/** Forgets old queue rows. Telegram repeats an update for a day at most, and after a quiet week may use its id again. */
export async function pruneQueues({ orm }: Session): Promise<void> {
  await orm.delete(inbox).where(and(isNull(inbox.item), lt(inbox.receivedAt, KEPT)));
  const live = orm
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, outbox.runId), inArray(runs.state, UNFINISHED)));
  await orm.delete(outbox).where(and(eq(outbox.pending, false), lt(outbox.createdAt, KEPT), notExists(live)));
}

/** Whether any update is unhandled, any notice unsent, or any run in one of these states. */
export async function hasWork({ orm }: Session, states: readonly RunState[]): Promise<boolean> {
  const some = { one: sql<number>`1` };
  const found = await orm
    .select(some)
    .from(inbox)
    .where(isNotNull(inbox.item))
    .unionAll(orm.select(some).from(outbox).where(eq(outbox.pending, true)))
    .unionAll(orm.select(some).from(runs).where(inArray(runs.state, states)))
    .limit(1);
  return found.length > 0;
}
