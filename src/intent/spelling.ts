import leven from 'leven';
import { allNames, type Lexicon } from './lexicon.js';
import type { Word } from './message.js';
import { oncePer } from './once.js';
import { append } from './phrase-index.js';
import { fold, phraseWords } from './tokens.js';

const LATIN = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`";
const CYRILLIC = 'йцукенгшщзхъфывапролджэячсмитьбюё';
const MOST_CORRECTIONS = 4;

/** The catalog's words, by their first letter. */
const vocabularyOf = oncePer(({ rulebook }: Lexicon): Map<string, string[]> => {
  const byLetter = new Map<string, string[]>();
  for (const word of new Set([...rulebook.playbooks.keys(), ...allNames(rulebook).flatMap(phraseWords)]))
    append(byLetter, word.charAt(0), word);
  return byLetter;
});

/** What the writer may have meant to type. It only ever feeds suggestions. */
export function respellings(lexicon: Lexicon, text: string, unknown: readonly Word[]): string[] {
  const strange = unknown.filter(({ role, folded }) => role === undefined && !/^\d/.test(folded));
  const isStrange = (chunk: string): boolean => strange.some(({ text: word }) => chunk.includes(word));
  const chunks = text.split(/\s+/);
  const relaid = chunks.map((chunk) => (isStrange(chunk) ? inOtherLayout(chunk) : chunk));

  const corrections = new Map(
    strange.slice(0, MOST_CORRECTIONS).map((word) => [word.text, nearestWord(lexicon, word.folded)]),
  );
  const corrected = chunks.map((chunk) => chunk.replace(/[\p{L}\d_-]+/gu, (word) => corrections.get(word) ?? word));
  return [corrected, relaid].map((words) => words.join(' ')).filter((other) => other !== chunks.join(' '));
}

function inOtherLayout(chunk: string): string {
  const [from, to] = /[а-яё]/i.test(chunk) ? [CYRILLIC, LATIN] : [LATIN, CYRILLIC];
  return /\d/.test(chunk) && from === LATIN
    ? chunk
    : chunk.toLowerCase().replace(/./g, (letter) => to[from.indexOf(letter)] ?? letter);
}

function nearestWord(lexicon: Lexicon, word: string): string | undefined {
  const vocabulary = vocabularyOf(lexicon);
  const relaid = fold(inOtherLayout(word));
  if (vocabulary.get(relaid.charAt(0))?.includes(relaid)) return relaid;

  const letters = (text: string): string => text.split('').sort().join('');
  let [best, least]: [string | undefined, number] = [undefined, word.length > 5 ? 3 : word.length > 2 ? 2 : 0];
  for (const known of [...(vocabulary.get(word.charAt(0)) ?? []), ...(vocabulary.get(word.charAt(1)) ?? [])]) {
    if (Math.abs(known.length - word.length) >= least) continue;
    const edits = leven(word, known, { maxDistance: 3 });
    // Two swapped letters are one slip, though two edits.
    const slips = edits === 2 && letters(word) === letters(known) ? 1 : edits;
    if (slips < least) [best, least] = [known, slips];
  }
  return best;
}
