import { HARMLESS, roleOf, rolesOf, type Role } from './grammar.js';
import type { Lexicon, ScopeName } from './lexicon.js';
import type { PhraseIndex } from './phrase-index.js';
import { PHRASAL } from './synonyms.js';
import { distance, sensesOf, type Senses, type Term } from './terms.js';
import { fold, phraseWords, tokenize, type Token } from './tokens.js';

export interface Word extends Token {
  readonly at: number;
  readonly role?: Role;
  readonly senses: Senses;
  /** The whole name that it is a part of: `restart-nginx`. */
  readonly compound?: string;
  /** What it means together with a particle further on: "roll it back". */
  readonly phrasal?: { readonly senses: Senses; readonly particle: number };
}

/** Neighbouring words that make a name. */
export interface Mention<Meaning> {
  readonly meaning: Meaning;
  readonly words: readonly Word[];
  readonly from: number;
  /** The position after its last word. */
  readonly to: number;
  readonly distance: number;
  readonly derived?: boolean;
}

/** A message, with all that can be said of it before a playbook is chosen. */
export interface Message {
  readonly lexicon: Lexicon;
  readonly words: readonly Word[];
  readonly places: readonly Mention<ScopeName>[];
  /** It says "run", "need" or the like, after which a noun is an order too. */
  readonly hasLightVerb: boolean;
}

const FARTHEST_PARTICLE = 4;
/** "staging's", «nginx'ы». */
const FOREIGN_ENDING = /(?<=[a-z])'(s|[а-я]{1,3})$/;
const PREFIXED = /^(re|pre|un|пред?)-\p{L}+$/u;
const WANTING = /^(need|want|like|нуж(ен|на|но|ны)|надо|требуется|давай(те)?)$/;

export function readMessage(lexicon: Lexicon, text: string): Message {
  const tokens = tokenize(text).flatMap((token) => splitCount(lexicon, token) ?? split(lexicon, token));
  const roles = rolesOf(tokens);
  const company = {
    lightVerb: roles.includes('light') || roles.includes('check') || tokens.some(({ folded }) => WANTING.test(folded)),
    letUs: tokens.some(({ folded }) => /^давай(те)?$/.test(folded)),
  };
  let reasons = 0;
  const plain = tokens.map((token, at): Word => {
    const role = token.assigns === undefined ? roles[at] : undefined;
    // A reason is a clause of its own, with or without a comma.
    if (role === 'because') reasons++;
    const senses =
      token.assigns === undefined
        ? sensesOf(token.folded.replace(FOREIGN_ENDING, ''), company)
        : new Map<string, number>();
    return { ...token, clause: token.clause + reasons, at, role, senses };
  });
  const places = mentionsIn(plain, lexicon.places);
  for (const word of plain) {
    const phrasal = phrasalOf(word, plain, places);
    if (phrasal) Object.assign(word, { phrasal });
  }
  return { lexicon, words: plain, places, hasLightVerb: company.lightVerb };
}

/** "100tps" and "4096-bit", where a variable counts those. */
function splitCount({ counted }: Lexicon, token: Token): Token[] | undefined {
  const [, count, noun] = /^(\d+)-?(\p{L}{3,})$/u.exec(token.folded) ?? [];
  if (count === undefined || noun === undefined || token.assigns !== undefined || !counted.has(noun)) return undefined;
  return [
    { ...token, text: count, folded: count, pause: '' },
    { ...token, text: noun, folded: noun },
  ];
}

/** A word with dashes stays whole, as a host's name must, unless the catalog or the language has it. */
function split(lexicon: Lexicon, token: Token): (Token & Pick<Word, 'compound'>)[] {
  if (token.assigns !== undefined || !/^[^-_]+([-_][^-_]+)+$/.test(token.folded) || roleOf(token.folded))
    return [token];
  const parts = token.text.split(/[-_]/);
  const compound = phraseWords(token.text).join(' ');
  if (!lexicon.compounds.has(compound) && PREFIXED.test(token.folded))
    return [{ ...token, folded: token.folded.replace('-', '') }];
  const isLanguage = /[а-я]/.test(token.folded)
    ? !/\d/.test(token.folded)
    : /^[a-z]+-(servers|hosts)$/.test(token.folded);
  if (!lexicon.compounds.has(compound) && !isLanguage) return [token];
  return parts.map((text, index) => ({
    ...token,
    text,
    folded: fold(text),
    pause: index === parts.length - 1 ? token.pause : '',
    compound: token.text,
  }));
}

function phrasalOf(verb: Word, words: readonly Word[], places: readonly Mention<ScopeName>[]): Word['phrasal'] {
  for (const { folded, at, clause } of words.slice(verb.at + 1, verb.at + 1 + FARTHEST_PARTICLE)) {
    const joined = PHRASAL.get(`${verb.folded} ${folded}`);
    const isPreposition = folded === 'on' && at > verb.at + 1 && leadsToPlace({ words, places }, at);
    if (joined && clause === verb.clause && !isPreposition) return { senses: sensesOf(joined), particle: at };
  }
  return undefined;
}

/** Whether a place follows the word at this position, which is then a preposition. */
export function leadsToPlace({ words, places }: Pick<Message, 'words' | 'places'>, at: number): boolean {
  const next = words[at + 1];
  if (!next || next.clause !== words[at]?.clause) return false;
  return (
    ['article', 'all', 'host'].includes(next.role ?? '') ||
    /^[a-z].*\d/.test(next.folded) ||
    places.some(({ from }) => from === next.at)
  );
}

/** The nearest word before this position in its clause, past "the", "all" and their like. */
export function leadOf(words: readonly Word[], at: number): Word | undefined {
  for (let before = at - 1; before >= Math.max(0, at - 4); before--) {
    const word = words[before];
    if (!word || (word.pause !== '' && word.pause !== ':')) return undefined;
    if (!['article', 'all', 'only'].includes(word.role ?? '') && !/^(of|our|my|наш.*)$/.test(word.folded)) return word;
  }
  return undefined;
}

/** Every name in the words, the longest and then the closest first. Its words are neighbours, in any order. */
export function mentionsIn<Meaning>(words: readonly Word[], index: PhraseIndex<Meaning>): Mention<Meaning>[] {
  const mentions: Mention<Meaning>[] = [];
  for (const { terms, meaning, derived } of index(words)) {
    for (const { at: from, senses } of words) {
      if (!terms.some((term) => distance(senses, term) < Infinity)) continue;
      const window = words.slice(from, from + terms.length);
      const total = windowDistance(window, terms);
      if (total < Infinity)
        mentions.push({ meaning, words: window, from, to: from + terms.length, distance: total, derived });
    }
  }
  return mentions.sort((a, b) => b.words.length - a.words.length || a.distance - b.distance || a.from - b.from);
}

function windowDistance(window: readonly Word[], terms: readonly Term[]): number {
  if (window.at(-1)?.clause !== window[0]?.clause) return Infinity;
  const left = [...window];
  let total = 0;
  for (const [index, term] of terms.entries()) {
    const found = left.findIndex(({ senses }) => distance(senses, term) < Infinity);
    const [word] = found < 0 ? [] : left.splice(found, 1);
    if (!word) return Infinity;
    total += distance(word.senses, term) + (word === window[index] ? 0 : 1);
  }
  return total;
}

/** The words as they were typed. */
export function typed(words: readonly Word[]): string {
  const whole = words.filter(
    ({ compound }, index) => compound === undefined || compound !== words[index - 1]?.compound,
  );
  return whole.map(({ compound, text, assigns }) => compound ?? (assigns ? `${assigns}=${text}` : text)).join(' ');
}

export function withRole(words: readonly Word[], ...roles: Role[]): Word[] {
  return words.filter(({ role }) => role !== undefined && roles.includes(role));
}

/** The words that are neither small words nor places. */
export function strangeWords({ words, places }: Message): Word[] {
  const placed = new Set(places.flatMap((place) => place.words));
  return words.filter((word) => !HARMLESS.has(word.role) && !placed.has(word));
}
