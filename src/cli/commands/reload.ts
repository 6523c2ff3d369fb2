import type { Command } from 'commander';
import { requireValidRulebook } from '../../authoring/check/check.js';
import { adoptRulebook } from '../../authoring/reload/keeper.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { readSettings } from '../settings.js';
import { cliActor, withStore } from '../wiring/store.js';

export function register(program: Command): void {
  program
    .command('reload')
    .description('put these rulebook files in force for every replica, even if they are older')
    .action(reload);
}

async function reload(): Promise<void> {
  const settings = readSettings();
  const candidate = await requireValidRulebook(readRulebookFiles(settings.INTERLOCK_DIR), Date.now());
  const { version, fresh } = await withStore(settings, 'writes', (store) =>
    adoptRulebook(store, candidate, cliActor()),
  );
  console.log(`These files are ${fresh ? 'now' : 'already'} in force, as version ${version} of the rulebook.`);
}
