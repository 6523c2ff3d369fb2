import type { Refusal, Right } from '../domain/request/refusal.js';
import type { Run } from '../domain/run/run.js';
import type { Person, Placement, Rulebook } from '../rulebook/rulebook.js';

export function accessEnded({ until }: Person, now: number): Refusal | undefined {
  return until !== undefined && now >= until ? { code: 'access_expired', since: until } : undefined;
}

export function holdsRight(person: Person, right: Right, now: number): boolean {
  return person.rights.has(right) && !accessEnded(person, now);
}

export function hasAnyRole(person: Person, roles: readonly string[]): boolean {
  return person.roles.some((role) => roles.includes(role));
}

export function mayRun(person: Person, placement: Placement): boolean {
  return hasAnyRole(person, placement.roles) && hasAnyRole(person, placement.environment.roles);
}

/** The person of this name, unless their access has ended. */
export function activePerson(rulebook: Rulebook, name: string, now: number): Person | undefined {
  const person = rulebook.people.get(name);
  return person && !accessEnded(person, now) ? person : undefined;
}

/** Entries with one AWX user are one person. Directories take a user name in any case. */
export function identityOf({ name, awx }: Pick<Person, 'name' | 'awx'>): string {
  return awx === undefined ? `name:${name}` : `awx:${awx.toLowerCase()}`;
}

/** The person's own entry, and any others that are the same person. */
export function entriesOf({ people }: Rulebook, person: Person): Person[] {
  if (person.awx === undefined) return [person];
  const identity = identityOf(person);
  return [...people.values()].filter((other) => identityOf(other) === identity);
}

/** A name may have passed to another account. That ends its waiting runs, and those already launched stay the old one's. */
export function isOwnRun(run: Run, { name, telegram }: Person): boolean {
  const launchedBy = 'launch' in run ? run.launch.telegram : undefined;
  return run.person === name && (launchedBy === undefined || launchedBy === telegram);
}
