import { adoptRulebook, checked } from '../../authoring/reload.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { readSettings } from '../settings.js';
import { cliActor, withStore } from '../wiring/store.js';

export async function reload(): Promise<void> {
  const settings = readSettings();
  const candidate = await checked(readRulebookFiles(settings.INTERLOCK_DIR), Date.now());
  const { version, fresh } = await withStore(settings, 'writes', (store) =>
    adoptRulebook(store, candidate, cliActor()),
  );
  console.log(`These files are ${fresh ? 'now' : 'already'} in force, as version ${version} of the rulebook.`);
}
