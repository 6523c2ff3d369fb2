import leven from 'leven';
import type { Offer } from '../domain/chat/notice.js';
import type { Person, Playbook, Rulebook } from '../rulebook/rulebook.js';
import { mayRun } from './access.js';

export function environmentsFor(person: Person, playbook: Playbook): string[] {
  return [...playbook.placements].filter(([, placement]) => mayRun(person, placement)).map(([name]) => name);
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

const SHOWN = 3;
const LONGEST_NAME = 64;

/** The playbooks that this person may run whose names are most like `name`. */
export function nearestPlaybooks(rulebook: Rulebook, person: Person, name: string): string[] {
  const wanted = name.slice(0, LONGEST_NAME).toLowerCase();
  const words = wanted.split(/[\s_-]+/).filter((word) => word.length > 2);
  return playbooksFor(rulebook, person)
    .map(({ alias, phrases }) => {
      const shared = words.filter(
        (word) => alias.includes(word) || phrases.some((phrase) => phrase.includes(word)),
      ).length;
      return { alias, score: leven(wanted, alias) / Math.max(wanted.length, alias.length) - shared };
    })
    .sort((a, b) => a.score - b.score)
    .slice(0, SHOWN)
    .map(({ alias }) => alias);
}
