import { activePerson, mayRun } from '../../policy/access.js';
import { isApprover } from '../../policy/guards/approval.js';
import type { Person, Placement, Rulebook } from '../../rulebook/rulebook.js';
import { groupBy } from '../group-by.js';

export interface AccessChange {
  readonly change: 'gains' | 'loses';
  readonly people: readonly string[];
  readonly environment: string;
  readonly playbooks: readonly string[];
}

export interface RightChange {
  readonly change: 'gains' | 'loses';
  readonly right: string;
  readonly people: readonly string[];
}

type PersonTest = (person: Person) => boolean;

/** Who gains or loses which playbook where, and which right. */
export function findAccessChanges(
  current: Rulebook,
  proposed: Rulebook,
  now: number,
): { access: AccessChange[]; rights: RightChange[] } {
  const everyone = unionOfKeys(current.people, proposed.people).map((name) => ({
    name,
    before: activePerson(current, name, now),
    after: activePerson(proposed, name, now),
  }));
  // Thousands of people share a few sets of roles, so the first of each set is judged for all.
  const peers = groupBy(everyone, ({ before, after }) => [before?.roles, after?.roles]);
  const findChanged = (had: PersonTest, has: PersonTest): { change: 'gains' | 'loses'; groups: typeof peers }[] => {
    const gains = peers.filter(([{ before, after }]) => after && has(after) && !(before && had(before)));
    const loses = peers.filter(([{ before, after }]) => before && had(before) && !(after && has(after)));
    const changes = [{ change: 'gains', groups: gains } as const, { change: 'loses', groups: loses } as const];
    return changes.filter(({ groups }) => groups.length > 0);
  };
  const namesIn = (groups: typeof peers): string[] => groups.flatMap((group) => group.map(({ name }) => name)).sort();

  const byPlaybook = unionOfKeys(current.playbooks, proposed.playbooks).flatMap((alias) => {
    const [before, after] = [current, proposed].map(({ playbooks }) => playbooks.get(alias)?.placements);
    return unionOfKeys(before, after).flatMap((environment) => {
      const changes = findChanged(isRunnerOf(before?.get(environment)), isRunnerOf(after?.get(environment)));
      return changes.map((changed) => ({ ...changed, environment, alias }));
    });
  });
  const alike = groupBy(byPlaybook, (row) => [row.change, row.environment, row.groups.map(([{ name }]) => name)]);
  const access = alike.map((rows) => {
    const [{ change, groups, environment }] = rows;
    return { change, people: namesIn(groups), environment, playbooks: rows.map(({ alias }) => alias) };
  });

  const known = new Set([...current.roles.values(), ...proposed.roles.values()].flatMap((rights) => [...rights]));
  const rights = [...known].sort().flatMap((right) => {
    const holder: PersonTest = (person) => person.rights.has(right);
    return findChanged(holder, holder).map(({ change, groups }) => ({ change, right, people: namesIn(groups) }));
  });
  const approvals: RightChange[] = [];
  const approving = unionOfKeys(current.playbooks, proposed.playbooks).flatMap((alias) =>
    [...(proposed.playbooks.get(alias)?.placements ?? [])].flatMap(([environment, after]) => {
      const before = current.playbooks.get(alias)?.placements.get(environment);
      if (!before || before.guards.approvals === 0 || after.guards.approvals === 0) return [];
      const changes = findChanged(
        (person) => isApprover(person, before, now),
        (person) => isApprover(person, after, now),
      );
      return changes.map(({ change, groups }) => ({ change, environment, alias, people: namesIn(groups) }));
    }),
  );
  for (const rows of groupBy(approving, ({ change, environment, people }) => [change, environment, people])) {
    const [{ change, environment, people }] = rows;
    approvals.push({
      change,
      right: `approve in ${environment} (${rows.map(({ alias }) => alias).join(', ')})`,
      people,
    });
  }
  return { access: access.sort((a, b) => a.change.localeCompare(b.change)), rights: [...rights, ...approvals] };
}

function isRunnerOf(placement: Placement | undefined): PersonTest {
  return (person) => placement !== undefined && mayRun(person, placement);
}

export function unionOfKeys(...maps: readonly (ReadonlyMap<string, unknown> | undefined)[]): string[] {
  return [...new Set(maps.flatMap((map) => [...(map?.keys() ?? [])]))];
}
