import { eq } from 'drizzle-orm';
import type { Pause } from '../domain/run/stored-facts.js';
import type { Session } from './database.js';
import { pauses } from './schema/runs.js';

export async function readPauses({ orm }: Session): Promise<Pause[]> {
  const rows = await orm.select().from(pauses).orderBy(pauses.environment);
  return rows.map(({ environment, person, at }) => ({ environment: environment || undefined, by: person, at }));
}

export async function storePause({ orm }: Session, { environment = '', by, at }: Pause): Promise<void> {
  await orm.insert(pauses).values({ environment, person: by, at }).onConflictDoNothing();
}

/** With no environment, removes every pause. Returns whether there was one. */
export async function removePause({ orm }: Session, environment: string | undefined): Promise<boolean> {
  const removed = await orm
    .delete(pauses)
    .where(environment === undefined ? undefined : eq(pauses.environment, environment))
    .returning();
  return removed.length > 0;
}
