// Advisory locks. A transaction takes them in this order, and holds them to its end: a program's, the launch lock,
// then rows (the inbox's, conversations, runs by id, the outbox's), and last the chain's.
import type { Session } from './database.js';

/** Each lock's two numbers. `audit_append` has the chain's too. */
export const LOCKS = {
  migration: '1229737035, 0',
  leader: '1229737035, 1',
  launch: '1229737035, 2',
  chain: '1229737035, 3',
} as const;

/** Puts one program's token changes and requests in a row. */
export async function lockProgram(transaction: Session, program: string): Promise<void> {
  await transaction.query('select pg_advisory_xact_lock(1229737036, hashtext($1))', [program]);
}

/** Taken by all that could change a launch's decision: the gate, a pause, a new rulebook. */
export async function takeLaunchLock(transaction: Session): Promise<void> {
  await transaction.query(`select pg_advisory_xact_lock(${LOCKS.launch})`);
}

/** Keeps other writers of the audit log out. */
export async function lockChain(transaction: Session): Promise<void> {
  await transaction.query(`select pg_advisory_xact_lock(${LOCKS.chain})`);
}
