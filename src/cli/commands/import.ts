import type { Command } from 'commander';
import { Drafts, oneLine, renderDrafts } from '../../authoring/import/drafts.js';
import { importFile } from '../../authoring/import/file.js';
import { UserError } from '../../lib/user-error.js';
import { loadRulebook } from '../../rulebook/load.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { pluralize } from '../output.js';
import { maskOf, readSettings, type Settings } from '../settings.js';
import { awxFrom, throwAwxFailure } from '../wiring/awx.js';

export function register(program: Command): void {
  program
    .command('import')
    .description('draft catalog entries from an awx export, config-as-code YAML, a survey or argument_specs.yml')
    .argument('[FILE...]', 'YAML or JSON files')
    .option('--awx', 'read the templates of the live AWX', false)
    .action(importDrafts);
}

async function importDrafts(files: readonly string[], options: { awx: boolean }): Promise<void> {
  if (files.length === 0 && !options.awx)
    throw new UserError('Name the files to import, or give --awx for the live AWX.');
  const settings = readSettings();
  const mask = maskOf(settings);
  const drafts = new Drafts(currentRulebook(settings), mask);

  // One bad file does not cost the others their drafts.
  const failures: UserError[] = [];
  const collect = (error: unknown): void => {
    if (!(error instanceof UserError)) throw error;
    failures.push(error);
  };
  for (const file of files) await importFile(drafts, file).catch(collect);
  if (options.awx) await importLive(drafts, settings).catch(collect);

  const count = drafts.drafts.length;
  if (count > 0) process.stdout.write(renderDrafts(drafts));
  const notes = drafts.drafts.flatMap(({ alias, notes }) => notes.map((note) => `${alias}: ${note}`));
  for (const line of [...notes, ...drafts.skipped]) console.error(oneLine(line));
  for (const { message } of failures) console.error(mask(message));
  console.error(count === 0 ? 'Nothing was drafted.' : `Drafted ${pluralize(count, 'playbook')}, with no roles.`);
  process.exitCode = Math.max(count === 0 ? 1 : 0, ...failures.map(({ exitCode }) => exitCode));
}

/** A first import comes before there is a rulebook. */
function currentRulebook(settings: Settings): Rulebook | undefined {
  try {
    return loadRulebook(settings.INTERLOCK_DIR);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    console.error('There is no valid rulebook here, so the drafts name no environments.');
    return undefined;
  }
}

async function importLive(drafts: Drafts, settings: Settings): Promise<void> {
  const templates = await awxFrom(settings).exportTemplates().catch(throwAwxFailure);
  if (drafts.add('AWX', templates) === 0) {
    throw new UserError('AWX shows this account no template. Give it Execute on those that you want.', 1);
  }
}
