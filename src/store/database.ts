import { join } from 'node:path';
import type { PgDatabase, PgQueryResultHKT } from 'drizzle-orm/pg-core';
import { PACKAGE_ROOT } from '../lib/package-root.js';

export interface Session {
  readonly orm: PgDatabase<PgQueryResultHKT>;
  /** Raw SQL, for what Drizzle cannot say. The drivers disagree on bigint and bytea, so select those as text. */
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

/** The channel of LISTEN and NOTIFY on which the leader hears of work. */
export const WORK_CHANNEL = 'interlock';
