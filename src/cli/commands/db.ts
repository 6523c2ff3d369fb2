import { writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { readHead } from '../../audit/chain.js';
import { verifyAudit } from '../../audit/verify/verify.js';
import { UserError } from '../../lib/user-error.js';
import { copyDatabase } from '../../store/copy.js';
import { openEmbedded } from '../../store/drivers/embedded.js';
import { describeFault } from '../fault.js';
import { readSettings, requireSettings } from '../settings.js';
import { embeddedFolder, hasEmbedded, movedMarker, openDatabase } from '../wiring/store.js';

export function register(program: Command): void {
  const db = program.command('db').description('manage the database');
  db.command('init').description("create a new bot's database without starting the bot").action(createTables);
  db.command('copy')
    .description('copy the embedded database to the empty PostgreSQL database at DATABASE_URL')
    .action(copyToPostgres);
}

async function createTables(): Promise<void> {
  const settings = readSettings();
  const db = await openDatabase(settings);
  await db.migrate().finally(() => db.close());
  const place = db.embedded ? `in ${embeddedFolder(settings.INTERLOCK_DATA_DIR)}` : 'at DATABASE_URL';
  console.log(`The database ${place} is ready.`);
}

async function copyToPostgres(): Promise<void> {
  const settings = readSettings();
  requireSettings(settings, 'DATABASE_URL');
  const dataDir = settings.INTERLOCK_DATA_DIR;
  const folder = embeddedFolder(dataDir);
  if (!hasEmbedded(dataDir))
    throw new UserError(`There is no embedded database in ${folder}. Set INTERLOCK_DATA_DIR to the bot's.`);

  const source = await openEmbedded(folder);
  const target = await openDatabase(settings);
  try {
    await source.migrate();
    const rows = await copyDatabase(source, target).catch((error: unknown) => {
      if (error instanceof UserError) throw error;
      throw new UserError(`The copy failed. Check DATABASE_URL, and run it again: ${describeFault(error)}`, 1);
    });
    console.log(`Copied ${rows} rows from ${folder}.`);

    const { problem, events } = await verifyAudit(target, { dataDir });
    if (problem) {
      const remedy = 'Run interlock audit verify without DATABASE_URL to see whether the original does.';
      throw new UserError(`The copy does not verify. Event ${problem.seq}: ${problem.why}. ${remedy}`, 1);
    }
    if ((await readHead(target)).hash !== (await readHead(source)).hash)
      throw new UserError('The copy does not end where the original does. Is a bot already using DATABASE_URL?', 1);
    writeFileSync(movedMarker(dataDir), `Copied to PostgreSQL at ${new Date().toISOString()}.\n`);
    console.log(`The audit chain is intact: ${events} events. Start the bot with this DATABASE_URL.`);
  } finally {
    await Promise.all([source.close(), target.close()]);
  }
}
