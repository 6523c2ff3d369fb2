// Rows know people by name, and a name can pass to somebody else. These cut the tie to the one who had it.
import { and, eq, inArray, isNull, lte, sql } from 'drizzle-orm';
import type { Session } from './database.js';
import { takeLaunchLock } from './locks.js';
import type { ProgramToken } from './programs.js';
import { consoleSecrets, endedAccounts, programInvites, programTokens } from './schema/access.js';

/** Drops the invites, links and sessions under these names, and notes where in the log their accounts end. */
export async function closeAccounts({ orm }: Session, names: readonly string[]): Promise<void> {
  await orm.delete(programInvites).where(inArray(programInvites.person, names));
  await orm.delete(consoleSecrets).where(inArray(consoleSecrets.person, names));
  const seq = sql`(select coalesce(max(seq), 0) from audit_events)`;
  await orm
    .insert(endedAccounts)
    .values(names.map((person) => ({ person, seq })))
    .onConflictDoUpdate({ target: endedAccounts.person, set: { seq } });
}

export function revokeTokensOf(
  { orm }: Session,
  names: readonly string[],
  at: number,
  createdBy?: number,
): Promise<ProgramToken[]> {
  const { person, revokedAt, createdAt } = programTokens;
  const isOldEnough = createdBy === undefined ? undefined : lte(createdAt, createdBy);
  return orm
    .update(programTokens)
    .set({ revokedAt: at })
    .where(and(inArray(person, names), isNull(revokedAt), isOldEnough))
    .returning();
}

/** What the log holds under this name, up to this event, was an earlier account's. 0 if there was none. */
export async function findAccountStart({ orm }: Session, person: string): Promise<number> {
  const [ended] = await orm.select().from(endedAccounts).where(eq(endedAccounts.person, person));
  return ended?.seq ?? 0;
}

/** Keeps accounts from ending until the transaction does. False if the one that sent this message already has. */
export async function holdAccount(transaction: Session, person: string, messageSeq = Infinity): Promise<boolean> {
  await takeLaunchLock(transaction);
  return messageSeq > (await findAccountStart(transaction, person));
}
