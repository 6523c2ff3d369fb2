import { mkdirSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import { PGlite, type Transaction } from '@electric-sql/pglite';
import { pg_trgm } from '@electric-sql/pglite/contrib/pg_trgm';
import { drizzle } from 'drizzle-orm/pglite';
import { migrate } from 'drizzle-orm/pglite/migrator';
import { UserError } from '../../lib/user-error.js';
import { MIGRATIONS, type Database, type Session } from '../database.js';
import { CrashGuard } from './crash.js';
import { lockFolder } from './folder-lock.js';
import { SYNCED_START, SyncedFiles } from './synced-files.js';

/** PostgreSQL inside this process: in a folder, synced and locked, or with none in memory. */
export async function openEmbedded(folder?: string): Promise<Database> {
  if (folder !== undefined) mkdirSync(folder, { recursive: true, mode: 0o700 });
  const unlock = folder === undefined ? undefined : await lockFolder(folder);
  const storage = folder === undefined ? {} : { fs: new SyncedFiles(folder), startParams: SYNCED_START };
  const guard = new CrashGuard(folder ?? 'memory');
  const options = { ...storage, extensions: { pg_trgm }, onStderr: guard.onStderr };
  const engine = await PGlite.create(options).catch((error: unknown) => {
    unlock?.();
    throw new UserError(guard.explain(error), 1);
  });
  guard.watch(engine);

  return {
    ...sessionOn(engine),
    embedded: true,
    async transaction(work) {
      // Queries here never leave the event loop, so a backlog would starve the sockets and timers.
      await setImmediate();
      return engine.transaction((transaction) => work(sessionOn(transaction)));
    },
    migrate: () => migrate(drizzle(engine), MIGRATIONS),
    // The folder's lock already makes this the only process.
    lead: (signal, _onNotify, work) => work(signal),
    async close() {
      await engine.close();
      unlock?.();
    },
  };
}

function sessionOn(client: PGlite | Transaction): Session {
  return {
    // Drizzle's types name only PGlite, but its own transactions hand it this same object.
    orm: drizzle({ client: client as PGlite }),
    async query<Row>(text: string, values: readonly unknown[] = []): Promise<Row[]> {
      return (await client.query<Row>(text, [...values])).rows;
    },
  };
}
