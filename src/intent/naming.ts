import type { Playbook } from '../rulebook/rulebook.js';
import { leadOf, leadsToPlace, type Message, type Word } from './message.js';
import { append, keysOf, type Phrase } from './phrase-index.js';
import { DISTANCE, distance, type Term } from './terms.js';

/** The words by which a message names a playbook. */
export interface Naming {
  readonly playbook: Playbook;
  /** The first is the verb. Empty when the playbook is only supposed. */
  readonly words: readonly Word[];
  /** How many steps it is from the catalog's own wording. The alias itself, as one word, is -1. */
  readonly looseness: number;
  /** The words that a shorter phrase of the same playbook does without. */
  readonly spare?: readonly Word[];
  readonly leansOnValue?: boolean;
}

/** Every playbook of which the message holds a whole phrase, the longest phrase first. */
export function namingsIn(message: Message): Naming[] {
  const senses = message.words.flatMap((word) => (word.phrasal ? [word, word.phrasal] : [word]));
  const keys = keysOf(senses);
  const found = new Map<Playbook, Naming[]>();
  for (const phrase of message.lexicon.playbooks(senses)) {
    const naming = phrase.terms.every((term) => term.keys.some((key) => keys.has(key))) && match(message, phrase);
    if (naming) append(found, phrase.meaning, naming);
  }
  return [...found.values()]
    .flatMap((namings) => {
      const [best, ...others] = namings.sort(byStrength);
      if (!best) return [];
      return { ...best, spare: best.words.filter((word) => others.some(({ words }) => !words.includes(word))) };
    })
    .sort(byStrength);
}

export function supposed(playbook: Playbook): Naming {
  return { playbook, words: [], looseness: 0 };
}

function byStrength(a: Naming, b: Naming): number {
  return b.words.length - a.words.length || a.looseness - b.looseness;
}

function match(
  message: Message,
  { terms, meaning: playbook, derived, leansOnValue }: Phrase<Playbook>,
): Naming | undefined {
  const words: Word[] = [];
  let looseness = derived ? 1 : 0;
  for (const term of terms) {
    let best: { words: Word[]; distance: number; cost: number } | undefined;
    for (const word of message.words) {
      const found = standIn(message, word, term);
      if (!found || words.includes(word)) continue;
      if (term.word === 'on' && term === terms.at(-1) && leadsToPlace(message, word.at)) continue;
      const cost = found.distance + awkwardness(message, word, words[0]);
      if (!best || cost < best.cost) best = { ...found, cost };
    }
    if (!best) return undefined;
    words.push(...best.words);
    if (best.distance >= DISTANCE.synonym) looseness++;
  }
  // A part of a longer name names nothing: `restart` in `restart-nginx`.
  const cutsName = words.some(
    ({ compound }) =>
      compound !== undefined &&
      message.lexicon.rulebook.playbooks.has(compound.toLowerCase()) &&
      compound.toLowerCase() !== playbook.alias,
  );
  if (cutsName) return undefined;
  const isAlias = words.every(({ compound }) => compound?.toLowerCase() === playbook.alias);
  return { playbook, words, looseness: isAlias ? -1 : looseness, leansOnValue };
}

function standIn({ words }: Message, word: Word, term: Term): { words: Word[]; distance: number } | undefined {
  const particle = word.phrasal && words[word.phrasal.particle];
  const joined = word.phrasal ? distance(word.phrasal.senses, term) : Infinity;
  if (particle && joined < Infinity) return { words: [word, particle], distance: joined };
  const alone = distance(word.senses, term);
  return alone < Infinity ? { words: [word], distance: alone } : undefined;
}

/** Of two equal words the phrase takes the one beside its verb, and leaves "on test" to be a place. */
function awkwardness({ words }: Message, word: Word, verb: Word | undefined): number {
  const lead = leadOf(words, word.at)?.role;
  const isPlaced = lead === 'on' || lead === 'to' || word.role === 'check';
  if (!verb) return (isPlaced ? 20 : 0) + (words[word.at - 1]?.role === 'article' ? 20 : 0);
  return (isPlaced ? 20 : 0) + (word.clause === verb.clause ? 0 : 20) + Math.abs(word.at - verb.at) / 10;
}
