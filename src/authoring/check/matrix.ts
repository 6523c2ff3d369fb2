import { accessEnded, mayRun } from '../../policy/access.js';
import { approvalsRequired, isApprover } from '../../policy/guards/approval.js';
import type { Person, Rulebook } from '../../rulebook/rulebook.js';

/** Who may run what where: a line for each playbook in each of its environments, to read, search or diff. */
export function formatMatrix(rulebook: Rulebook, now: number): string {
  const active = [...rulebook.people.values()].filter((person) => !accessEnded(person, now));
  const namesOf = (test: (person: Person) => boolean): string =>
    active
      .filter(test)
      .map(({ name }) => name)
      .join(', ') || '(nobody)';
  const rows = [{ playbook: 'PLAYBOOK', environment: 'ENVIRONMENT', people: 'WHO MAY RUN IT' }];
  for (const playbook of rulebook.playbooks.values()) {
    for (const [environment, placement] of playbook.placements) {
      const runners = namesOf((person) => mayRun(person, placement));
      const needed = approvalsRequired({ playbook, placement });
      const approvals =
        needed > 0 ? `; approved by ${needed} of: ${namesOf((person) => isApprover(person, placement, now))}` : '';
      rows.push({ playbook: playbook.alias, environment, people: runners + approvals });
    }
  }
  const width = (column: 'playbook' | 'environment'): number =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0) + 2;
  const [first, second] = [width('playbook'), width('environment')];
  return rows.map((row) => row.playbook.padEnd(first) + row.environment.padEnd(second) + row.people).join('\n');
}
