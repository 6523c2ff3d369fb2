import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { writeCheckpoint } from '../../audit/checkpoints/writer.js';
import { LIMITS } from '../../domain/limits.js';
import { UserError } from '../../lib/user-error.js';
import type { Database } from '../../store/database.js';
import { lacksSchema } from '../../store/errors.js';
import { Store } from '../../store/store.js';
import { describeDatabaseFault, describeFault } from '../fault.js';
import { maskOf, type Settings } from '../settings.js';

const FOR_A_NEW_BOT = 'For a new bot, start it once, or run interlock db init.';
const NOT_UPGRADED =
  'This database has the tables of an earlier release. Start the upgraded bot once, which migrates them, and try again.';

export function embeddedFolder(dataDir: string): string {
  return join(dataDir, 'database');
}

/** An empty folder, such as a fresh volume, is no database. */
export function hasEmbedded(dataDir: string): boolean {
  return existsSync(join(embeddedFolder(dataDir), 'PG_VERSION'));
}

/** Left by `db copy`. With DATABASE_URL lost, the old database would take a pause in vain, or launch an old run again. */
export function movedMarker(dataDir: string): string {
  return join(dataDir, 'database.moved');
}

export async function openDatabase(
  { DATABASE_URL, INTERLOCK_DATA_DIR }: Settings,
  options: { impatient?: boolean } = {},
): Promise<Database> {
  const marker = movedMarker(INTERLOCK_DATA_DIR);
  if (DATABASE_URL === undefined && existsSync(marker))
    throw new UserError(
      `This bot's database was moved to PostgreSQL. Set DATABASE_URL or, to go back to the old one, delete ${marker}.`,
    );
  // A site uses one of the two drivers, and each is slow to load.
  if (DATABASE_URL === undefined)
    return (await import('../../store/drivers/embedded.js')).openEmbedded(embeddedFolder(INTERLOCK_DATA_DIR));
  return (await import('../../store/drivers/postgres.js')).openPostgres(DATABASE_URL, options);
}

/**
 * Runs a command on the bot's database, and never creates one: a pause there would stop nothing, and its empty log
 * would verify. Only a command that `writes` may upgrade it, since a reader may hold a read-only role.
 */
export async function withStore<Result>(
  settings: Settings,
  use: 'reads' | 'writes',
  work: (store: Store) => Promise<Result>,
): Promise<Result> {
  const dataDir = settings.INTERLOCK_DATA_DIR;
  const folder = embeddedFolder(dataDir);
  const embedded = settings.DATABASE_URL === undefined;
  const noBot = new UserError(
    embedded
      ? `There is no database in ${folder}. Set DATABASE_URL or INTERLOCK_DATA_DIR to the bot's. ${FOR_A_NEW_BOT}`
      : `The database at DATABASE_URL holds no Interlock tables. Check the address. ${FOR_A_NEW_BOT}`,
    embedded ? 2 : 1,
  );
  if (embedded && !hasEmbedded(dataDir)) throw noBot;
  const db = await openDatabase(settings);
  try {
    const [found] = await db
      .query<{ ready: boolean }>(`select to_regclass('audit_events') is not null as ready`)
      .catch((error: unknown) => {
        throw new UserError(`Cannot use the database at DATABASE_URL: ${describeDatabaseFault(error)}`, 1);
      });
    if (!found?.ready) throw noBot;
    if (use === 'writes' || db.embedded) await db.migrate();
    try {
      return await work(new Store(db));
    } catch (error) {
      throw use === 'reads' && lacksSchema(error) ? new UserError(NOT_UPGRADED, 1) : error;
    } finally {
      // What the command did is already committed, so a data folder that cannot be written is only a warning.
      if (use === 'writes')
        await writeCheckpoint(db, dataDir).catch((error: unknown) =>
          console.error(`Warning: no checkpoint was written to ${dataDir}: ${describeFault(error)}`),
        );
    }
  } finally {
    await db.close();
  }
}

/** Who acts from the command line, for the audit log. */
export function cliActor(): string {
  try {
    return `cli:${userInfo().username}`;
  } catch {
    // A container may run under an id that has no name.
    return `cli:${process.getuid?.() ?? 'unknown'}`;
  }
}

/** The text of `--reason`, fit for the audit log. */
export function loggableReason(text: string, settings: Settings): string {
  const reason = text.trim();
  if (reason === '' || text.length > LIMITS.messageLength)
    throw new UserError(`--reason takes 1 to ${LIMITS.messageLength} characters. Nothing has changed.`);
  return maskOf(settings)(reason);
}
