// The commands that help to write a rulebook. They need no database.

import { resolve } from 'node:path';
import type { Command } from 'commander';
import { checkAgainstAwx } from '../../authoring/check/awx.js';
import { requireValidRulebook } from '../../authoring/check/check.js';
import { formatMatrix } from '../../authoring/check/matrix.js';
import { findWarnings } from '../../authoring/check/warnings.js';
import { Drafts, oneLine, renderDrafts } from '../../authoring/import/drafts.js';
import { importFile } from '../../authoring/import/file.js';
import { initFolder } from '../../authoring/setup/init.js';
import type { Awx } from '../../awx/awx.js';
import { UserError } from '../../lib/user-error.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { loadRulebook } from '../../rulebook/load.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { printable } from '../../wording/text/spans.js';
import { toUserError } from '../fault.js';
import { pluralize } from '../output.js';
import { maskOf, readSettings, type Settings } from '../settings.js';
import { awxFrom } from '../wiring/connections.js';

export function register(program: Command): void {
  program
    .command('init')
    .description('write a starter rulebook, its editor schemas and a .env; never overwrites')
    .argument('[dir]', 'the folder to write to (default: INTERLOCK_DIR, or this one)')
    .action(init);

  program
    .command('check')
    .description('validate the rulebook and run its tests')
    .option('--awx', 'also compare it with the templates, groups and permissions in AWX')
    .option('--matrix', 'print who may run what where')
    .action(check);

  program
    .command('import')
    .description('draft catalog entries from an awx export, config-as-code YAML, a survey or argument_specs.yml')
    .argument('[FILE...]', 'YAML or JSON files')
    .option('--awx', 'read the templates of the live AWX', false)
    .action(importDrafts);
}

function init(given: string | undefined): void {
  const dir = given === undefined ? readSettings().INTERLOCK_DIR : resolve(given);
  const { written, kept, keptRulebook } = initFolder(dir);
  if (keptRulebook) console.log('This folder already has a rulebook, which is left as it is.');
  for (const file of written) console.log(`wrote ${file}`);
  for (const file of kept) console.log(`kept  ${file}`);
  if (kept.includes('.gitignore')) console.log('Make sure that your .gitignore lists .env and .interlock/.');
  console.log(`\nNext, in ${dir}:\n  interlock demo    try the rulebook, with no set-up`);
  console.log('  interlock check   validate it after each edit');
}

async function check(options: { awx?: true; matrix?: true }): Promise<void> {
  const settings = readSettings();
  const now = Date.now();
  const { rulebook, tests } = await requireValidRulebook(readRulebookFiles(settings.INTERLOCK_DIR), now);
  for (const warning of findWarnings(rulebook, now)) console.error(`Warning: ${warning}`);
  if (options.matrix) console.log(`${formatMatrix(rulebook, now)}\n`);
  const counts = [
    pluralize(rulebook.playbooks.size, 'playbook'),
    pluralize(rulebook.environments.size, 'environment'),
    pluralize(rulebook.people.size, 'person', 'people'),
    ...(tests > 0 ? [`${pluralize(tests, 'test')} passed`] : []),
  ];
  console.log(`The rulebook is valid: ${counts.join(', ')}.`);

  if (options.awx) await compareWithAwx(rulebook, awxFrom(settings));
}

/** Prints what AWX would not run as the rulebook says. Warnings alone do not fail the command. */
async function compareWithAwx(rulebook: Rulebook, awx: Awx): Promise<void> {
  const { username } = await awx.me();
  const findings = await checkAgainstAwx(rulebook, awx);
  for (const { severity, subject, message } of findings) {
    console.error(printable(`${severity === 'error' ? 'Error' : 'Warning'}: ${subject}: ${message}`));
  }
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  if (errors > 0) throw new UserError(`AWX and the rulebook disagree in ${pluralize(errors, 'place')}.`, 1);
  console.log(printable(`AWX agrees with the rulebook, as seen by its account ${username}.`));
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
    const failure = toUserError(error);
    if (!failure) throw error;
    failures.push(failure);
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
  if (drafts.add('AWX', await awxFrom(settings).exportTemplates()) === 0)
    throw new UserError('AWX shows this account no template. Give it Execute on those that you want.', 1);
}
