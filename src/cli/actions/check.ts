import { checkRulebook } from '../../authoring/check/check.js';
import { formatMatrix } from '../../authoring/check/matrix.js';
import { warningsOf } from '../../authoring/check/warnings.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { failedCheck } from '../../rulebook/load.js';
import { counted } from '../output.js';
import { readSettings } from '../settings.js';

export async function check(options: { awx?: true; matrix?: true }): Promise<void> {
  const settings = readSettings();
  const now = Date.now();
  const result = await checkRulebook(readRulebookFiles(settings.INTERLOCK_DIR), now);
  if ('problems' in result) throw failedCheck(result.problems);

  const { rulebook, tests } = result;
  for (const warning of warningsOf(rulebook, now)) console.error(`Warning: ${warning}`);
  if (options.matrix) console.log(`${formatMatrix(rulebook, now)}\n`);
  const counts = [
    counted(rulebook.playbooks.size, 'playbook'),
    counted(rulebook.environments.size, 'environment'),
    counted(rulebook.people.size, 'person', 'people'),
    ...(tests > 0 ? [`${counted(tests, 'test')} passed`] : []),
  ];
  console.log(`The rulebook is valid: ${counts.join(', ')}.`);

  if (options.awx) {
    const { reportAwxCheck } = await import('./check-awx.js');
    if (!(await reportAwxCheck(settings, rulebook))) process.exitCode = 1;
  }
}
