import type { Command } from 'commander';
import { checkAgainstAwx } from '../../authoring/check/awx.js';
import { checkRulebook } from '../../authoring/check/check.js';
import { formatMatrix } from '../../authoring/check/matrix.js';
import { findWarnings } from '../../authoring/check/warnings.js';
import { AwxError } from '../../awx/awx.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { problemsError } from '../../rulebook/load.js';
import type { Rulebook } from '../../rulebook/rulebook.js';
import { printable } from '../../wording/text/spans.js';
import { pluralize } from '../output.js';
import { readSettings, type Settings } from '../settings.js';
import { awxFailure, awxFrom } from '../wiring/awx.js';

export function register(program: Command): void {
  program
    .command('check')
    .description('validate the rulebook and run its tests')
    .option('--awx', 'also compare it with the templates, groups and permissions in AWX')
    .option('--matrix', 'print who may run what where')
    .action(check);
}

async function check(options: { awx?: true; matrix?: true }): Promise<void> {
  const settings = readSettings();
  const now = Date.now();
  const result = await checkRulebook(readRulebookFiles(settings.INTERLOCK_DIR), now);
  if ('problems' in result) throw problemsError(result.problems);

  const { rulebook, tests } = result;
  for (const warning of findWarnings(rulebook, now)) console.error(`Warning: ${warning}`);
  if (options.matrix) console.log(`${formatMatrix(rulebook, now)}\n`);
  const counts = [
    pluralize(rulebook.playbooks.size, 'playbook'),
    pluralize(rulebook.environments.size, 'environment'),
    pluralize(rulebook.people.size, 'person', 'people'),
    ...(tests > 0 ? [`${pluralize(tests, 'test')} passed`] : []),
  ];
  console.log(`The rulebook is valid: ${counts.join(', ')}.`);

  if (options.awx && !(await reportAwxCheck(settings, rulebook))) process.exitCode = 1;
}

/** Prints what AWX would not run as the rulebook says. True if there is nothing worse than a warning. */
async function reportAwxCheck(settings: Settings, rulebook: Rulebook): Promise<boolean> {
  const awx = awxFrom(settings);
  try {
    const { username } = await awx.me();
    const findings = await checkAgainstAwx(rulebook, awx);
    for (const { severity, subject, message } of findings) {
      console.error(printable(`${severity === 'error' ? 'Error' : 'Warning'}: ${subject}: ${message}`));
    }
    const errors = findings.filter(({ severity }) => severity === 'error').length;
    if (errors > 0) console.error(`AWX and the rulebook disagree in ${pluralize(errors, 'place')}.`);
    else console.log(printable(`AWX agrees with the rulebook, as seen by its account ${username}.`));
    return errors === 0;
  } catch (error) {
    if (!(error instanceof AwxError)) throw error;
    console.error(awxFailure(error).message);
    return false;
  }
}
