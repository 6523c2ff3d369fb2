// The commands that weigh a new rulebook against the one in force, and put it in force.

import type { Command } from 'commander';
import { parseTime } from '../../audit/query/filters.js';
import { requireValidRulebook } from '../../authoring/check/check.js';
import { findAccessChanges } from '../../authoring/impact/access.js';
import { replay } from '../../authoring/impact/replay.js';
import { formatImpact, type Impact } from '../../authoring/impact/report.js';
import { findRuleChanges } from '../../authoring/impact/rules.js';
import { adoptRulebook } from '../../authoring/reload/keeper.js';
import { UserError } from '../../lib/user-error.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { loadRulebook } from '../../rulebook/load.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { newestVersion } from '../../store/rulebooks.js';
import type { Store } from '../../store/store.js';
import { readSettings } from '../settings.js';
import { cliActor, hasEmbedded, withStore } from '../wiring/store.js';

export function register(program: Command): void {
  program
    .command('impact')
    .description('show what a proposed rulebook would change, as Markdown')
    .argument('<NEW_DIR>', "the proposed rulebook's folder")
    .option('--since <TIME>', 'replay only requests since then, such as 30d or 2027-03-01')
    .option('--json', 'print one JSON object', false)
    .action(impact);

  program
    .command('reload')
    .description('put these rulebook files in force for every replica, even if they are older')
    .action(reload);
}

async function impact(dir: string, options: { since?: string; json: boolean }): Promise<void> {
  const settings = readSettings();
  const now = Date.now();
  const since = options.since === undefined ? 0 : parseTime(options.since, now);
  if (Number.isNaN(since))
    throw new UserError('--since takes an age such as 30d or 12h, or a date such as 2027-03-01.');
  const { rulebook: proposed } = await requireValidRulebook(readRulebookFiles(dir), now);

  const against = (current: Rulebook): Pick<Impact, 'access' | 'rights' | 'rules'> => ({
    ...findAccessChanges(current, proposed, now),
    rules: findRuleChanges(current, proposed),
  });
  async function againstStored(store: Store): Promise<Impact | undefined> {
    if ((await newestVersion(store.db)) === 0) return undefined;
    const { rulebook, version } = await store.rulebooks.current();
    return {
      current_version: version,
      ...against(rulebook),
      replay: await replay(store.db, rulebook, proposed, since),
    };
  }

  const hasDatabase = settings.DATABASE_URL !== undefined || hasEmbedded(settings.INTERLOCK_DATA_DIR);
  const stored = hasDatabase ? await withStore(settings, 'reads', againstStored) : undefined;
  const found = stored ?? { current_version: null, ...against(loadRulebook(settings.INTERLOCK_DIR)), replay: null };
  console.log(options.json ? JSON.stringify(found) : formatImpact(found));
}

async function reload(): Promise<void> {
  const settings = readSettings();
  const candidate = await requireValidRulebook(readRulebookFiles(settings.INTERLOCK_DIR), Date.now());
  const { version, fresh } = await withStore(settings, 'writes', (store) =>
    adoptRulebook(store, candidate, cliActor()),
  );
  console.log(`These files are ${fresh ? 'now' : 'already'} in force, as version ${version} of the rulebook.`);
}
