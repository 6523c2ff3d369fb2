import { isRussian, letUsKeys, looksLikeVerb, nounKeys, verbKeys } from './morphology.js';
import { ACTIONS, ENVIRONMENTS, LIGHT_VERBS, PHRASAL, THINGS } from './synonyms.js';
import { fold, phraseWords } from './tokens.js';

/** A word of the catalog, with the keys of all that may stand for it. */
export interface Term {
  readonly word: string;
  readonly keys: readonly string[];
}

/** How far a message's word is from the catalog's. */
export const DISTANCE = { same: 0, inflected: 1, synonym: 10 } as const;

/** A message's word: its distance from the terms that have each key. */
export type Senses = ReadonlyMap<string, number>;

/** `head` is the first word of a playbook's phrase, and so most likely its verb. */
export type TermKind = 'head' | 'name' | 'environment';

export const LIGHT = '~run';
const ARTICLES = new Set(['a', 'an', 'the']);

const orders = new Map<string, string[]>();
const verbalNouns = new Map<string, string[]>();
const things = new Map<string, string[]>();
const environments = new Map<string, string[]>();
for (const line of [...ACTIONS, LIGHT_VERBS]) {
  const [verbs = '', nouns = ''] = line.split(' | ');
  enter(orders, line, verbs, verbKeys);
  enter(verbalNouns, line, nouns, nounKeys);
}
for (const line of THINGS) enter(things, line, line, nounKeys);
for (const line of ENVIRONMENTS) enter(environments, line, line, (word) => (isRussian(word) ? nounKeys(word) : []));

function enter(index: Map<string, string[]>, line: string, words: string, keysOf: (word: string) => string[]): void {
  const meaning = `~${line.slice(0, line.indexOf(' '))}`;
  for (const word of phraseWords(words)) {
    for (const key of [`=${word}`, ...keysOf(word)]) index.set(key, [...(index.get(key) ?? []), meaning]);
  }
}

function meanings(index: ReadonlyMap<string, readonly string[]>, keys: readonly string[]): string[] {
  return keys.flatMap((key) => index.get(key) ?? []);
}

/** The general operations that this word orders, such as `~restart`. */
export function actionsOf(word: string): string[] {
  return meanings(orders, [`=${word}`, ...verbKeys(word)]);
}

/** The operations that this word names without ordering them. */
export function actionsNamedBy(word: string): string[] {
  return meanings(verbalNouns, [`=${word}`, ...nounKeys(word)]);
}

export function termOf(word: string, kind: TermKind): Term {
  const actions = actionsOf(word);
  const named = actionsNamedBy(word);
  const thing = meanings(kind === 'environment' ? environments : things, [`=${word}`, ...nounKeys(word)]);
  const isVerb = actions.length > 0 || (kind === 'head' && named.length + thing.length === 0 && looksLikeVerb(word));
  // English marks a report by the same -s as a plural: "nginx restarts".
  const fixed = !isRussian(word) && (kind === 'environment' || (kind === 'head' && thing.length === 0));
  const forms = isVerb && (kind === 'head' || isRussian(word)) ? verbKeys(word) : fixed ? [] : nounKeys(word);
  const state = kind === 'name' ? [...(word === 'on' ? ['~enable'] : []), ...(word === 'off' ? ['~disable'] : [])] : [];
  const asNoun = named.length > 0 && kind !== 'head' ? named.map((action) => `${action}:noun`) : [];
  return { word, keys: [...new Set([`=${word}`, ...forms, ...actions, ...named, ...asNoun, ...thing, ...state])] };
}

/** What else in a message lets a word be an order. */
export interface Company {
  /** «Сделай рестарт»: a verbal noun alone orders nothing. */
  readonly lightVerb?: boolean;
  readonly letUs?: boolean;
}

export function sensesOf(word: string, { lightVerb, letUs }: Company = {}): Senses {
  const forms = [...nounKeys(word), ...verbKeys(word), ...(letUs ? letUsKeys(word) : [])];
  const keys = [`=${word}`, ...forms];
  const named = meanings(verbalNouns, keys);
  const synonyms = [
    ...[orders, things, environments].flatMap((index) => meanings(index, keys)),
    ...named.map((action) => `${action}:noun`),
    ...(lightVerb ? named : []),
  ];
  return new Map<string, number>([
    ...synonyms.map((key) => [key, DISTANCE.synonym] as const),
    ...forms.map((key) => [key, DISTANCE.inflected] as const),
    [`=${word}`, DISTANCE.same],
  ]);
}

/** Infinity if the word cannot stand for the term. */
export function distance(senses: Senses, term: Term): number {
  let least = Infinity;
  for (const key of term.keys) least = Math.min(least, senses.get(key) ?? Infinity);
  return least;
}

/** The words of a phrase that count: no articles, and a verb joined with its particle. */
export function countedWords(phrase: string): string[] {
  const all = phraseWords(phrase);
  const words = all.length > 1 && ARTICLES.has(all.at(-1) ?? '') ? all : all.filter((word) => !ARTICLES.has(word));
  const [verb, particle, ...rest] = words;
  const joined = PHRASAL.get(`${verb ?? ''} ${particle ?? ''}`);
  if (joined) return [joined, ...rest];
  return words.length > 0 ? words : [fold(phrase)];
}
