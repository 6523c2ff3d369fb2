import { activePerson, mayRun } from '../../policy/access.js';
import type { Person, Placement, Rulebook } from '../../rulebook/rulebook.js';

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

/** People who hold the same roles as one another, both before and after. */
interface Peers {
  readonly names: string[];
  readonly before: Person | undefined;
  readonly after: Person | undefined;
}

/** Who gains or loses which playbook where, and which right. */
export function findAccessChanges(
  current: Rulebook,
  proposed: Rulebook,
  now: number,
): { access: AccessChange[]; rights: RightChange[] } {
  const peers = groupPeers(current, proposed, now);
  const findChanged = (had: (before: Person) => boolean, has: (after: Person) => boolean): ChangedPeers[] => {
    const moved = { gains: [] as Peers[], loses: [] as Peers[] };
    for (const group of peers) {
      const was = group.before !== undefined && had(group.before);
      const is = group.after !== undefined && has(group.after);
      if (was !== is) moved[is ? 'gains' : 'loses'].push(group);
    }
    return (['gains', 'loses'] as const).flatMap((change) =>
      moved[change].length > 0 ? { change, groups: moved[change] } : [],
    );
  };

  const access = new Map<string, AccessChange & { playbooks: string[] }>();
  for (const alias of unionOfKeys(current.playbooks, proposed.playbooks)) {
    const [before, after] = [current, proposed].map(({ playbooks }) => playbooks.get(alias)?.placements);
    for (const environment of unionOfKeys(before, after)) {
      for (const { change, groups } of findChanged(
        isRunnerOf(before?.get(environment)),
        isRunnerOf(after?.get(environment)),
      )) {
        const key = JSON.stringify([change, environment, groups.map(({ names }) => names[0])]);
        const row = access.get(key) ?? { change, people: listPeople(groups), environment, playbooks: [] };
        row.playbooks.push(alias);
        access.set(key, row);
      }
    }
  }

  const known = new Set([...current.roles.values(), ...proposed.roles.values()].flatMap((rights) => [...rights]));
  const rights = [...known].sort().flatMap((right) => {
    const holder = (person: Person): boolean => person.rights.has(right);
    return findChanged(holder, holder).map(({ change, groups }) => ({ change, right, people: listPeople(groups) }));
  });
  return { access: [...access.values()].sort((a, b) => a.change.localeCompare(b.change)), rights };
}

interface ChangedPeers {
  readonly change: 'gains' | 'loses';
  readonly groups: readonly Peers[];
}

function isRunnerOf(placement: Placement | undefined): (person: Person) => boolean {
  return (person) => placement !== undefined && mayRun(person, placement);
}

function listPeople(groups: readonly Peers[]): string[] {
  return groups.flatMap(({ names }) => names).sort();
}

/** Thousands of people share a few sets of roles, so each set is judged once. */
function groupPeers(current: Rulebook, proposed: Rulebook, now: number): Peers[] {
  const peers = new Map<string, Peers>();
  for (const name of unionOfKeys(current.people, proposed.people)) {
    const [before, after] = [current, proposed].map((rulebook) => activePerson(rulebook, name, now));
    const key = JSON.stringify([before?.roles, after?.roles]);
    const group = peers.get(key) ?? { names: [], before, after };
    group.names.push(name);
    peers.set(key, group);
  }
  return [...peers.values()];
}

export function unionOfKeys(...maps: readonly (ReadonlyMap<string, unknown> | undefined)[]): string[] {
  return [...new Set(maps.flatMap((map) => [...(map?.keys() ?? [])]))];
}
