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
export function accessChanges(
  current: Rulebook,
  proposed: Rulebook,
  now: number,
): { access: AccessChange[]; rights: RightChange[] } {
  const peers = peersOf(current, proposed, now);
  const movers = (had: (before: Person) => boolean, has: (after: Person) => boolean): Movers[] => {
    const moved = { gains: [] as Peers[], loses: [] as Peers[] };
    for (const group of peers) {
      const [was, is] = [group.before ? had(group.before) : false, group.after ? has(group.after) : false];
      if (was !== is) moved[is ? 'gains' : 'loses'].push(group);
    }
    return (['gains', 'loses'] as const).flatMap((change) =>
      moved[change].length > 0 ? { change, groups: moved[change] } : [],
    );
  };

  const access = new Map<string, AccessChange & { playbooks: string[] }>();
  for (const alias of keysOf(current.playbooks, proposed.playbooks)) {
    const [before, after] = [current, proposed].map(({ playbooks }) => playbooks.get(alias)?.placements);
    for (const environment of keysOf(before, after)) {
      for (const { change, groups } of movers(runs(before?.get(environment)), runs(after?.get(environment)))) {
        const key = JSON.stringify([change, environment, groups.map(({ names }) => names[0])]);
        const row = access.get(key) ?? { change, people: namesIn(groups), environment, playbooks: [] };
        row.playbooks.push(alias);
        access.set(key, row);
      }
    }
  }

  const known = new Set([...current.roles.values(), ...proposed.roles.values()].flatMap((rights) => [...rights]));
  const rights = [...known].sort().flatMap((right) => {
    const holder = (person: Person): boolean => person.rights.has(right);
    return movers(holder, holder).map(({ change, groups }) => ({ change, right, people: namesIn(groups) }));
  });
  return { access: [...access.values()].sort((a, b) => a.change.localeCompare(b.change)), rights };
}

interface Movers {
  readonly change: 'gains' | 'loses';
  readonly groups: readonly Peers[];
}

function runs(placement: Placement | undefined): (person: Person) => boolean {
  return (person) => placement !== undefined && mayRun(person, placement);
}

function namesIn(groups: readonly Peers[]): string[] {
  return groups.flatMap(({ names }) => names).sort();
}

/** Thousands of people share a few sets of roles, so each set is judged once. */
function peersOf(current: Rulebook, proposed: Rulebook, now: number): Peers[] {
  const peers = new Map<string, Peers>();
  for (const name of keysOf(current.people, proposed.people)) {
    const [before, after] = [current, proposed].map((rulebook) => activePerson(rulebook, name, now));
    const key = JSON.stringify([before?.roles, after?.roles]);
    const group = peers.get(key) ?? { names: [], before, after };
    group.names.push(name);
    peers.set(key, group);
  }
  return [...peers.values()];
}

export function keysOf(...maps: readonly (ReadonlyMap<string, unknown> | undefined)[]): string[] {
  return [...new Set(maps.flatMap((map) => [...(map?.keys() ?? [])]))];
}
