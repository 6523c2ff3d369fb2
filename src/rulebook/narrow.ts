import type { Right } from '../domain/request/refusal.js';
import type { Person, Rulebook } from './rulebook.js';

/** These only keep launches from starting, or hear of trouble, so doubt about a version does not take them away. */
const HARMLESS: readonly Right[] = ['pause', 'operate'];

/** The rulebook, with only those rights that each of the others gives to the same account. */
export function narrowRights(rulebook: Rulebook, others: readonly Rulebook[]): Rulebook {
  if (others.length === 0) return rulebook;
  const narrow = (person: Person): Person => {
    const twins = others.map((other) => other.people.get(person.name));
    const isKept = (right: Right): boolean =>
      HARMLESS.includes(right) || twins.every((twin) => isSameAccount(person, twin) && twin?.rights.has(right));
    const ends = [person, ...twins].flatMap((one) => one?.until ?? []);
    const until = ends.length > 0 ? Math.min(...ends) : undefined;
    return { ...person, rights: new Set([...person.rights].filter(isKept)), until };
  };
  const narrowAll = <Key>(people: ReadonlyMap<Key, Person>): Map<Key, Person> =>
    new Map([...people].map(([key, person]) => [key, narrow(person)]));
  return { ...rulebook, people: narrowAll(rulebook.people), peopleByTelegram: narrowAll(rulebook.peopleByTelegram) };
}

/** Whether one name means the same account in two versions of the rulebook. */
export function isSameAccount(one: Person | undefined, other: Person | undefined): boolean {
  return one !== undefined && other !== undefined && one.telegram === other.telegram;
}
