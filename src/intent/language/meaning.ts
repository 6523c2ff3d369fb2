// Looks a word up in the general language of operations.
import { isRussian, letUsKeys, nounKeys, ordersBehindReport, slangStems, verbKeys } from './morphology.js';
import { unitOf } from './quantity.js';
import { SMALL_WORDS, type Role } from './small-words.js';
import { ENVIRONMENTS, KINDS, PRODUCTS, THINGS } from './things.js';
import { fold } from './tokens.js';
import { KINDRED, OPPOSITES, SAID_OF, VAGUE_VERBS, VERBS } from './verbs.js';

export interface Meaning {
  readonly roles: readonly Role[];
  /** Two words are forms of one word when they share one of these. */
  readonly forms: readonly string[];
  readonly things: readonly string[];
  /** The families of verbs that it orders, names or reports. */
  readonly verbs: readonly string[];
  /** `we` is an order only after «давай». A `noun` is one after "run" or "need", and a `report` never. */
  readonly mood?: 'order' | 'we' | 'noun' | 'report';
}

type Index<Value = string> = Map<string, Value[]>;
const orders: Index = new Map();
const verbalNouns: Index = new Map();
const things: Index = new Map();
const roles: Index<Role> = new Map();
/** By verb: the particles that may follow it at a distance. */
export const PARTICLES: Index = new Map();
/** By family of verbs: the things that it is usually said of. */
export const OBJECTS: Index = new Map();
const idiomStarts = new Set<string>();

export function wordsIn(list: string): string[] {
  return fold(list).trim().split(/\s+/).filter(Boolean).flatMap(spelledOut);
}

function spelledOut(form: string): string[] {
  const [, before = '', endings, after = ''] = /^([^(]*)\(([^)]*)\)(.*)$/.exec(form) ?? [];
  return endings === undefined ? [form] : endings.split('|').flatMap((ending) => spelledOut(before + ending + after));
}

export function append<Key, Value>(index: Map<Key, Value[]>, key: Key, value: Value): void {
  const values = index.get(key);
  if (!values) index.set(key, [value]);
  else if (values.at(-1) !== value) values.push(value);
}

function enter<Value>(index: Index<Value>, list: string, value: Value, keysOf: (word: string) => string[]): void {
  for (const word of wordsIn(list)) {
    const [verb = '', particle] = word.split('~');
    if (particle !== undefined) append(PARTICLES, verb, particle);
    const parts = word.split(/[_~]/);
    for (let length = 1; length < parts.length; length++) idiomStarts.add(parts.slice(0, length).join('_'));
    for (const key of [parts.join('_'), ...(parts.length > 1 ? [] : keysOf(word))]) append(index, key, value);
  }
}

const linesOf = (table: string): string[] => table.trim().split('\n');
const nameOf = (line: string): string => line.slice(0, line.indexOf(' '));
/** English marks a report by the same -s as a plural, and "tests" is no environment. */
const russianNounKeys = (word: string): string[] => (isRussian(word) ? nounKeys(word) : []);

for (const line of [...linesOf(VERBS), ...linesOf(VAGUE_VERBS)]) {
  const [verbs = '', nouns = '', objects = ''] = line.split(/(?<= )\|(?= )/);
  enter(orders, verbs, nameOf(line), verbKeys);
  enter(verbalNouns, nouns, nameOf(line), nounKeys);
  OBJECTS.set(nameOf(line), wordsIn(objects));
}
for (const line of linesOf(ENVIRONMENTS)) enter(things, line, nameOf(line), russianNounKeys);
for (const line of [...linesOf(PRODUCTS), ...linesOf(THINGS)]) enter(things, line, nameOf(line), nounKeys);
for (const [role, list] of Object.entries(SMALL_WORDS)) enter(roles, list, role as Role, () => []);

export const PLACE_THINGS: ReadonlySet<string> = new Set(linesOf(ENVIRONMENTS).map(nameOf));
export const PRODUCT_THINGS: ReadonlySet<string> = new Set(linesOf(PRODUCTS).map(nameOf));

/** `word` is folded, with `_` between the words of an idiom. */
export function meaningOf(word: string): Meaning {
  const [asNoun, asVerb] = [nounKeys(word), verbKeys(word)];
  const find = (index: Index, keys: readonly string[]): string[] => [
    ...new Set(index.get(word) ?? keys.flatMap((key) => index.get(key) ?? [])),
  ];
  const ordered = (form: string): string[] => [form, ...verbKeys(form)].flatMap((key) => orders.get(key) ?? []);
  const named = find(things, asNoun);
  const senses: [Meaning['mood'], () => string[]][] = [
    ['order', () => find(orders, asVerb)],
    ['order', () => (named.length > 0 ? [] : slangStems(word).flatMap((stem) => verbalNouns.get(stem) ?? []))],
    ['order', () => (named.length > 0 ? [] : prefixed(word))],
    ['noun', () => find(verbalNouns, asNoun)],
    ['we', () => letUsKeys(word).flatMap((key) => orders.get(key) ?? [])],
    ['report', () => (named.length > 0 || roles.has(word) ? [] : ordersBehindReport(word).flatMap(ordered))],
  ];
  const meaning = { roles: roles.get(word) ?? [], things: named, forms: [word, ...asNoun, ...asVerb] };
  for (const [mood, look] of senses) {
    const verbs = look();
    if (verbs.length > 0) return { ...meaning, verbs, mood };
  }
  return { ...meaning, verbs: [] };
}

/** "Reopen" opens, and "unsilence" and «раздрейнь» undo. */
function prefixed(word: string): string[] {
  const [, prefix, rest = ''] = /^(re|un|ра[зс])(.{4,})$/.exec(word) ?? [];
  const verbs = [...(orders.get(rest) ?? []), ...slangStems(rest).flatMap((stem) => verbalNouns.get(stem) ?? [])];
  return prefix === 're' ? verbs : oppositesOf(verbs).slice(0, 1);
}

export function isInLanguage(word: string): boolean {
  const { roles, things, verbs, mood } = meaningOf(word);
  return roles.length + things.length > 0 || (verbs.length > 0 && mood !== 'report') || unitOf(word) !== undefined;
}

export const beginsIdiom = (words: string): boolean => idiomStarts.has(words);
export const isIdiom = (words: string): boolean => [roles, orders, verbalNouns, things].some((all) => all.has(words));

export function overlap<Item>(some: readonly Item[], others: readonly Item[]): boolean {
  return some.some((item) => others.includes(item));
}

/** Whether the word has any of these roles. */
export function is(word: Pick<Meaning, 'roles'> | undefined, ...wanted: Role[]): boolean {
  return word !== undefined && overlap(word.roles, wanted);
}

function relatedIn(table: string): (verbs: readonly string[]) => string[] {
  const groups = table.split(',').map(wordsIn);
  return (verbs) => groups.flatMap((group) => (overlap(group, verbs) ? group : [])).filter((v) => !verbs.includes(v));
}
export const oppositesOf = relatedIn(OPPOSITES);
export const kindredOf = relatedIn(KINDRED);

/** Each line is `some words: other words`. */
const rowsOf = (table: string): string[][][] => linesOf(table).map((line) => line.split(':').map(wordsIn));
const [saidOf, kinds] = [rowsOf(SAID_OF), rowsOf(KINDS)];

export function kindsOf(things: readonly string[]): string[] {
  return kinds.flatMap(([kind = [], members = []]) => (overlap(members, things) ? kind : []));
}

/** The verbs that mean the same as these, when said of these things. */
export function equalsOf(verbs: readonly string[], about: readonly string[]): string[] {
  return saidOf.flatMap(([things = [], equal = []]) => (overlap(about, things) && overlap(equal, verbs) ? equal : []));
}
