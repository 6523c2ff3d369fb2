import leven from 'leven';
import type { Person, Rulebook } from '../rulebook/rulebook.js';
import { playbooksFor } from './offers.js';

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
