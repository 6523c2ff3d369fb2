import type { Offer } from '../domain/chat/notice.js';
import type { Person, Playbook, Rulebook } from '../rulebook/rulebook.js';
import { mayRun } from './access.js';

export function environmentsFor(person: Person, playbook: Playbook): string[] {
  const names: string[] = [];
  for (const [name, placement] of playbook.placements) if (mayRun(person, placement)) names.push(name);
  return names;
}

export function playbooksFor(rulebook: Rulebook, person: Person): Playbook[] {
  return [...rulebook.playbooks.values()].filter((playbook) => environmentsFor(person, playbook).length > 0);
}

export function offerOf(person: Person, playbook: Playbook): Offer {
  const { alias, description, phrases, targets } = playbook;
  const vars = [...playbook.vars.values()].map(({ name, required, default: fallback, expected }) => ({
    name,
    required,
    default: fallback,
    expected,
  }));
  return { playbook: alias, description, phrases, environments: environmentsFor(person, playbook), targets, vars };
}

/** Everything that this person may run, and nothing else. */
export function offersFor(rulebook: Rulebook, person: Person): Offer[] {
  return playbooksFor(rulebook, person).map((playbook) => offerOf(person, playbook));
}
