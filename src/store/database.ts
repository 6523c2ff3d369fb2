import { join } from 'node:path';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { PACKAGE_ROOT } from '../lib/package-root.js';

export type Orm = PgDatabase<PgQueryResultHKT>;

/** The functions of migrations/0001_work.sql. Each does a whole step in one round trip, from JSON to JSON. */
export type Routine = 'inbox_receive' | 'inbox_next' | 'stored_facts' | 'commit_change' | 'outbox_next';

export interface Session {
  readonly orm: Orm;
  call<Result>(routine: Routine, argument: unknown): Promise<Result>;
  /** Raw SQL. The drivers disagree on bigint and bytea, so select those as text. */
  query<Row>(text: string, values?: readonly unknown[]): Promise<Row[]>;
}

/** PostgreSQL or the embedded one. The embedded one has one connection: inside a transaction, use only its session. */
export interface Database extends Session {
  readonly embedded: boolean;
  transaction<Result>(work: (session: Session) => Promise<Result>): Promise<Result>;
  migrate(): Promise<void>;
  /**
   * Waits until this process is the one that runs the loops, then runs `work`, whose signal aborts when it no longer
   * is. `onNotify` is called when another process has left work.
   */
  lead(signal: AbortSignal, onNotify: () => void, work: (signal: AbortSignal) => Promise<void>): Promise<void>;
  close(): Promise<void>;
}

export const MIGRATIONS = { migrationsFolder: join(PACKAGE_ROOT, 'migrations') };

/** Advisory locks. Take them in this order, with run rows between `launch` and the chain's (3, taken in SQL). */
export const LOCKS = {
  migration: '1229737035, 0',
  leader: '1229737035, 1',
  launch: '1229737035, 2',
} as const;

/** JSON that jsonb takes: it refuses a NUL and half a surrogate pair, and one such value must not block a queue. */
export function toJsonb(value: unknown): string {
  const json = JSON.stringify(value);
  return json.includes('\\u')
    ? json.replace(/\\\\|\\u(?:0000|d[89a-f]..)/g, (found) => (found.length > 2 ? '\ufffd' : found))
    : json;
}

/** Drizzle wraps the driver's error. */
export function sqlState(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'severity' in error && 'code' in error ? String(error.code) : sqlState(error.cause);
}
