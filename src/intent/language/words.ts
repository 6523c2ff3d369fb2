// Turns text into words with their meanings. A catalog's phrases and a person's messages go the same way.
import {
  beginsIdiom,
  is,
  isIdiom,
  isInLanguage,
  meaningOf,
  oppositesOf,
  overlap,
  PARTICLES,
  wordsIn,
  type Meaning,
} from './meaning.js';
import { isRussian, looksInstrumental } from './morphology.js';
import { fold, tokenize, type Token } from './tokens.js';
import { inCyrillic, soundsOf } from './transliteration.js';
import { UNDOABLE, UNDOING } from './verbs.js';

/** An idiom is one word: "roll back", «в режиме проверки». */
export interface Word extends Token, Meaning {
  readonly at: number;
  /** The dashed name that it is a part of: `restart-nginx`. */
  readonly compound?: string;
  /** For a name that the language lacks: how it sounds in either alphabet. */
  readonly sounds: readonly string[];
}

/** What only the catalog knows of a message's words. */
export interface Vocabulary {
  /** Whether this dashed word is a name of the catalog, and not a host's. */
  isCompound(folded: string): boolean;
  has(folded: string): boolean;
}

type Part = Token & Pick<Word, 'compound'>;

const FARTHEST_PARTICLE = 6;
/** "staging's", «nginx'ы». */
const FOREIGN_ENDING = /(?<=[a-z]{2})'(s|[а-я]{1,3})$/;
const PREFIXED = /^(re|pre|un|пред?)-\p{L}+$/u;
const COUNT = /^(\d+)-?(\p{L}{3,})$/u;
const [UNDOES, UNDONE] = [wordsIn(UNDOING), wordsIn(UNDOABLE)];
/** The rest of a verb says nothing more by itself. */
const PARTICLE = { roles: ['generic'], verbs: [], things: [], mood: undefined } as const;
const PREPOSITIONS = ['on', 'in', 'for', 'to', 'from', 'with', 'polite', 'asking'] as const;

/** With no vocabulary the text is the catalog's own, where every dash parts two words. */
export function wordsOf(text: string, vocabulary?: Vocabulary): Word[] {
  const parts = tokenize(text).flatMap((token) => split(token, vocabulary));
  const words = joinIdioms(vocabulary ? readTransliteration(parts, vocabulary) : parts).map((part, at): Word => {
    const folded = isIdiom(part.folded) ? part.folded : part.folded.replace(FOREIGN_ENDING, '');
    const meaning = part.assigns === undefined ? meaningOf(folded) : { roles: [], forms: [], things: [], verbs: [] };
    const isName = meaning.roles.length + meaning.verbs.length === 0 && !/\d/.test(folded);
    return { ...part, folded, ...meaning, at, sounds: isName ? soundsOf(meaning.forms) : [] };
  });
  for (const { at } of words) settleByNeighbours(words, at);
  return words;
}

function split(token: Token, vocabulary: Vocabulary | undefined): Part[] {
  const { folded, text, assigns } = token;
  const [, count, noun = ''] = COUNT.exec(text) ?? [];
  const isCount = count !== undefined && vocabulary?.has(fold(noun)) === true;
  // "Re-index" is "reindex". The text stays as typed, since "pre-release" may be a value.
  const joined = folded.replace('-', '');
  if (assigns === undefined && PREFIXED.test(folded) && (isInLanguage(joined) || (vocabulary?.has(joined) ?? true)))
    return [{ ...token, folded: joined }];
  const pieces = isCount ? [count, noun] : text.split(/[-_]/);
  const isLanguage = isRussian(folded) ? !/\d/.test(folded) : /^[a-z]+-(servers|hosts|nodes)$/.test(folded);
  const isSplit =
    isCount || isLanguage || isIdiom(folded.replaceAll('-', '_')) || (vocabulary?.isCompound(folded) ?? true);
  if (assigns !== undefined || pieces.length < 2 || pieces.includes('') || !isSplit) return [token];
  const last = pieces.length - 1;
  return pieces.map((piece, index) => ({
    ...token,
    text: piece,
    folded: fold(piece),
    pause: index === last ? token.pause : '',
    compound: text,
  }));
}

/** One word alone may be English by chance, so it takes two. */
function readTransliteration(parts: readonly Part[], vocabulary: Vocabulary): readonly Part[] {
  const isKnown = (word: string): boolean => isInLanguage(word) || vocabulary.has(word);
  const russian = parts.map(({ folded, assigns }) =>
    assigns === undefined && /^[a-z']+$/.test(folded) && !isKnown(folded)
      ? (inCyrillic(folded).find(isInLanguage) ?? inCyrillic(folded).find(isKnown))
      : undefined,
  );
  if (russian.filter(Boolean).length < 2) return parts;
  return parts.map((part, at) => ({ ...part, folded: russian[at] ?? (part.folded === 'do' ? 'до' : part.folded) }));
}

function joinIdioms(parts: readonly Part[]): Part[] {
  const joined: Part[] = [];
  for (let at = 0, first; (first = parts[at]); at++) {
    let [idiom, longest] = [first, first];
    for (let end = at + 1, next; (next = parts[end]) && idiom.pause === '' && beginsIdiom(idiom.folded); end++) {
      idiom = {
        ...first,
        text: `${idiom.text} ${next.text}`,
        folded: `${idiom.folded}_${next.folded}`,
        pause: next.pause,
      };
      if (next.assigns === undefined && isIdiom(idiom.folded)) [longest, at] = [idiom, end];
    }
    joined.push(longest);
  }
  return joined;
}

/** What a word means only by its company: "turn it off", "debug on", «с версии» and «с версией». */
function settleByNeighbours(words: Word[], at: number): void {
  const [word, next] = [words[at], words[at + 1]];
  if (!word) return;
  if (word.folded === 'on' && !endsPhrase(words, at)) words[at] = { ...word, verbs: [], mood: undefined };
  const isOld = next !== undefined && /^[а-я\d]/.test(next.folded) && !looksInstrumental(next.folded);
  if (/^со?$/.test(word.folded) && isOld && !looksInstrumental(words[at + 2]?.folded ?? ''))
    words[at] = { ...word, roles: ['from'] };

  const undone = words
    .slice(at + 1, at + 4)
    .find((other) => other.clause === word.clause && other.mood !== 'report' && overlap(other.verbs, UNDONE));
  if (undone && word.mood === 'order' && overlap(word.verbs, UNDOES)) {
    words[at] = { ...word, verbs: oppositesOf(undone.verbs.filter((verb) => UNDONE.includes(verb))) };
    words[undone.at] = { ...undone, ...PARTICLE };
  }

  const particles = PARTICLES.get(word.folded) ?? [];
  for (const other of particles.length > 0 ? words.slice(at + 1, at + 1 + FARTHEST_PARTICLE) : []) {
    const particle = other.folded === 'out_of' ? 'out' : other.folded;
    const isPreposition =
      /^(on|in)$/.test(particle) &&
      !endsPhrase(words, other.at) &&
      !words[other.at + 1]?.things.includes('maintenance');
    if (other.clause !== word.clause || isPreposition || !particles.includes(particle)) continue;
    words[at] = { ...word, ...meaningOf(`${word.folded}_${particle}`) };
    words[other.at] = { ...other, ...PARTICLE };
    return;
  }
}

function endsPhrase(words: readonly Word[], at: number): boolean {
  const isLast = words[at + 1]?.clause !== words[at]?.clause;
  return isLast || is(words[at + 1], ...PREPOSITIONS);
}

/** The words as they were typed. */
export function typed(words: readonly Word[]): string {
  return words
    .filter(({ compound }, index) => compound === undefined || compound !== words[index - 1]?.compound)
    .map(({ compound, text, assigns }) => compound ?? (assigns === undefined ? text : `${assigns}=${text}`))
    .join(' ');
}

/** Whether the two are forms of one word. A report is never a form of an order: "nginx restarts". */
export function isSameWord(one: Word, other: Word): boolean {
  return one.folded === other.folded || (one.mood !== 'report' && one.forms.some((form) => other.forms.includes(form)));
}

/** Whether the word that was said names the known one's thing, in any language. */
export function isSameThing(one: Word, other: Word): boolean {
  return (
    isSameWord(one, other) ||
    one.things.some((thing) => other.things.includes(thing)) ||
    (isRussian(one.folded) && !isRussian(other.folded) && one.sounds.some((sound) => other.sounds.includes(sound)))
  );
}
