import { eq } from 'drizzle-orm';
import type { Pause } from '../domain/chat/notice.js';
import type { HostHolder } from '../domain/request/refusal.js';
import { LOCKS, type Session } from './database.js';
import { pauses } from './schema/work.js';

export interface FactsWanted {
  readonly person: string;
  readonly rateKey?: string;
  readonly since?: number;
  readonly inventoryId?: number;
  readonly hosts: readonly string[];
  /** An `unknown` run launched before this has let go of its hosts. */
  readonly unknownSince: number;
  readonly promotionKey?: string;
  /** Asks whether another launch of this template awaits its reply. */
  readonly templateId?: number;
}

export interface FactsFound {
  readonly rulebookVersion: number;
  readonly templateBusy: boolean;
  readonly recentLaunches: readonly number[];
  readonly holders: readonly HostHolder[];
  readonly pauses: readonly Pause[];
  readonly promoted: boolean;
  readonly scheduledRuns: number;
}

export function readStoredFacts(session: Session, wanted: FactsWanted): Promise<FactsFound> {
  return session.call('stored_facts', wanted);
}

/** Held to the end of the transaction by all that could change a launch's decision: the gate, a pause, a new rulebook. */
export async function takeLaunchLock(transaction: Session): Promise<void> {
  await transaction.query(`select pg_advisory_xact_lock(${LOCKS.launch})`);
}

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
