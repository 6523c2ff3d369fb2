import { accessEnded, mayRun } from '../../policy/access.js';
import type { Person, Placement, Rulebook } from '../../rulebook/rulebook.js';

/** Gives the people who may run a placement, worked out once for each mix of roles. */
function createRunnerFinder({ people }: Rulebook, now: number): (placement: Placement) => readonly Person[] {
  const current = [...people.values()].filter((person) => !accessEnded(person, now));
  const found = new Map<string, readonly Person[]>();
  return (placement) => {
    const key = JSON.stringify([placement.environment.name, placement.roles]);
    const runners = found.get(key) ?? current.filter((person) => mayRun(person, placement));
    found.set(key, runners);
    return runners;
  };
}

/** Who may run what where: a line for each playbook in each of its environments, to read, search or diff. */
export function formatMatrix(rulebook: Rulebook, now: number): string {
  const runnersOf = createRunnerFinder(rulebook, now);
  const rows = [{ playbook: 'PLAYBOOK', environment: 'ENVIRONMENT', people: 'WHO MAY RUN IT' }];
  for (const { alias, placements } of rulebook.playbooks.values()) {
    for (const [environment, placement] of placements) {
      const names = runnersOf(placement).map(({ name }) => name);
      rows.push({ playbook: alias, environment, people: names.join(', ') || '(nobody)' });
    }
  }
  const width = (column: 'playbook' | 'environment'): number =>
    rows.reduce((most, row) => Math.max(most, row[column].length), 0) + 2;
  const [first, second] = [width('playbook'), width('environment')];
  return rows.map((row) => row.playbook.padEnd(first) + row.environment.padEnd(second) + row.people).join('\n');
}
