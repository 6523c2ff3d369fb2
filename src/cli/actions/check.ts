import { checkRulebook } from '../../authoring/check.js';
import { warningsOf } from '../../authoring/check-warnings.js';
import { formatMatrix } from '../../authoring/matrix.js';
import { readRulebookFiles } from '../../rulebook/files.js';
import { failedCheck } from '../../rulebook/load.js';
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
    count(rulebook.playbooks.size, 'playbook'),
    count(rulebook.environments.size, 'environment'),
    count(rulebook.people.size, 'person', 'people'),
    ...(tests > 0 ? [`${count(tests, 'test')} passed`] : []),
  ];
  console.log(`The rulebook is valid: ${counts.join(', ')}.`);

  if (options.awx) {
    const { reportAwxCheck } = await import('./check-awx.js');
    if (!(await reportAwxCheck(settings, rulebook))) process.exitCode = 1;
  }
}

function count(amount: number, one: string, many = `${one}s`): string {
  return `${amount} ${amount === 1 ? one : many}`;
}
