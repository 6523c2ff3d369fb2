import { and, eq, lt, lte } from 'drizzle-orm';
import type { Pause } from '../domain/run/stored-facts.js';
import type { Session } from './database.js';
import { pauses } from './schema/runs.js';

export async function readPauses({ orm }: Session): Promise<Pause[]> {
  const rows = await orm.select().from(pauses).orderBy(pauses.environment);
  return rows.map(({ environment, person, at }) => ({ environment: environment || undefined, by: person, at }));
}

/** Pausing again renews the pause, so that a /resume which was sent in between does not lift it. */
export async function storePause({ orm }: Session, { environment = '', by, at }: Pause): Promise<void> {
  await orm
    .insert(pauses)
    .values({ environment, person: by, at })
    .onConflictDoUpdate({ target: pauses.environment, set: { person: by, at }, setWhere: lte(pauses.at, at) });
}

/** With no environment, removes every pause. Only one made before `sentAt` goes. Returns whether there was one. */
export async function removePause({ orm }: Session, environment: string | undefined, sentAt: number): Promise<boolean> {
  const removed = await orm
    .delete(pauses)
    .where(and(environment === undefined ? undefined : eq(pauses.environment, environment), lt(pauses.at, sentAt)))
    .returning();
  return removed.length > 0;
}
