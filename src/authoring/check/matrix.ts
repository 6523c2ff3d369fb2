import { accessEnded, mayRun } from '../../policy/access.js';
import type { Rulebook } from '../../rulebook/rulebook.js';

/** Who may run what where: a line for each playbook in each of its environments, to read, search or diff. */
export function formatMatrix(rulebook: Rulebook, now: number): string {
  const active = [...rulebook.people.values()].filter((person) => !accessEnded(person, now));
  const rows = [{ playbook: 'PLAYBOOK', environment: 'ENVIRONMENT', people: 'WHO MAY RUN IT' }];
  for (const { alias, placements } of rulebook.playbooks.values()) {
    for (const [environment, placement] of placements) {
      const names = active.filter((person) => mayRun(person, placement)).map(({ name }) => name);
      rows.push({ playbook: alias, environment, people: names.join(', ') || '(nobody)' });
    }
  }
  const width = (column: 'playbook' | 'environment'): number =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0) + 2;
  const [first, second] = [width('playbook'), width('environment')];
  return rows.map((row) => row.playbook.padEnd(first) + row.environment.padEnd(second) + row.people).join('\n');
}
